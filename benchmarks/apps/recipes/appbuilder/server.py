"""Room bookings on Flask-AppBuilder. `seed` fills the database, and `serve` serves it."""

import os
import sys
from pathlib import Path

from flask import Flask
from flask_appbuilder import SQLA, AppBuilder, Model, ModelView
from flask_appbuilder.models.sqla.interface import SQLAInterface
from sqlalchemy import Boolean, Column, ForeignKey, Integer, String, Text
from sqlalchemy.orm import relationship

is_seeding = sys.argv[1] == "seed"
app = Flask(__name__)
app.config.update(
    APP_NAME="Sample Rooms",
    SECRET_KEY="sample",
    SQLALCHEMY_DATABASE_URI=f"sqlite:///{Path.cwd()}/rooms.db",
    SQLALCHEMY_TRACK_MODIFICATIONS=False,
    WTF_CSRF_ENABLED=False,
)
db = SQLA(app)


class Room(Model):
    id = Column(Integer, primary_key=True)
    name = Column(String(50), nullable=False)
    seats = Column(Integer)
    has_screen = Column(Boolean)

    def __repr__(self):
        return self.name


class Booking(Model):
    id = Column(Integer, primary_key=True)
    purpose = Column(String(80), nullable=False)
    notes = Column(Text)
    room_id = Column(Integer, ForeignKey("room.id"))
    room = relationship("Room")


class RoomView(ModelView):
    datamodel = SQLAInterface(Room)
    list_columns = ("name", "seats", "has_screen")


class BookingView(ModelView):
    datamodel = SQLAInterface(Booking)
    list_columns = ("purpose", "room")


builder = AppBuilder(app, db.session, update_perms=is_seeding)
builder.add_view(RoomView, "Rooms", icon="fa-building", category="Office")
builder.add_view(BookingView, "Bookings", icon="fa-calendar", category="Office")

if is_seeding:
    db.create_all()
    admin = builder.sm.find_role("Admin")
    builder.sm.add_user("admin", "Sample", "Admin", "admin@example.org", admin, os.environ["PASSWORD"])
    purposes = ("Weekly planning", "Interview", "Budget review", "Language class", "Board games")
    for n, name in enumerate(("Attic", "Library", "Garden room", "Studio", "Workshop")):
        room = Room(name=name, seats=4 + 3 * n, has_screen=n % 2 == 0)
        db.session.add(Booking(purpose=purposes[n], room=room))
    db.session.commit()
else:
    app.run("127.0.0.1", int(os.environ["PORT"]))
