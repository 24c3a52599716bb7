"""Serves a list of meeting rooms with Starlette-Admin, or with `seed` fills its database."""

import enum
import os
import sys

import uvicorn
from sqlalchemy import ForeignKey, String, Text, create_engine
from sqlalchemy.orm import DeclarativeBase, Mapped, Session, mapped_column, relationship
from starlette.applications import Starlette
from starlette_admin.contrib.sqla import Admin, ModelView

Seating = enum.Enum("Seating", "Boardroom Classroom Theatre")
ROOMS = "Alder Birch Cedar Elm Hazel Juniper Larch Maple Oak Poplar Rowan Willow"


class Base(DeclarativeBase):
    id: Mapped[int] = mapped_column(primary_key=True, sort_order=-2)
    name: Mapped[str] = mapped_column(String(80), sort_order=-1)

    async def __admin_repr__(self, request):
        return self.name


class Building(Base):
    __tablename__ = "building"
    street: Mapped[str | None] = mapped_column(String(80))


class Room(Base):
    __tablename__ = "room"
    seats: Mapped[int | None]
    seating: Mapped[Seating | None]
    has_screen: Mapped[bool] = mapped_column(default=False)
    notes: Mapped[str | None] = mapped_column(Text)
    building_id: Mapped[int | None] = mapped_column(ForeignKey("building.id"))
    building: Mapped[Building | None] = relationship()


engine = create_engine(f"sqlite:///{os.environ['STATE']}/rooms.db")
if sys.argv[1:] == ["seed"]:
    Base.metadata.create_all(engine)
    buildings = [Building(name=f"{side} House", street=f"{side} Lane") for side in ("North", "East", "West")]
    with Session(engine) as session, session.begin():
        session.add_all(
            Room(name=name, seats=4 + n * 7 % 30, seating=Seating(n % 3 + 1), building=buildings[n % 3])
            for n, name in enumerate(ROOMS.split())
        )
else:
    app, admin = Starlette(), Admin(engine, title="Sample rooms", secret_key="sample")
    for model in (Room, Building):
        admin.add_view(ModelView(model))
    admin.mount_to(app)
    uvicorn.run(app, host="127.0.0.1", port=int(os.environ["PORT"]), log_level="warning")
