"""An admin for events. Run as a script, it makes the database."""

import os
from contextlib import asynccontextmanager
from datetime import date
from enum import StrEnum
from itertools import product

from fastadmin import TortoiseModelAdmin, fastapi_app, register
from fastapi import FastAPI
from tortoise import Model, Tortoise, fields, run_async


class Kind(StrEnum):
    Lecture = "Lecture"
    Panel = "Panel"
    Workshop = "Workshop"


class User(Model):
    username = fields.CharField(50)


class Named(Model):
    name = fields.CharField(200)

    class Meta:
        abstract = True

    def __str__(self):
        return self.name


class Venue(Named):
    seats = fields.IntField(default=50)
    accessible = fields.BooleanField(default=False)


class Speaker(Named):
    email = fields.CharField(200, null=True)
    biography = fields.TextField(null=True)


class Event(Named):
    kind = fields.CharEnumField(Kind, default=Kind.Lecture)
    venue = fields.ForeignKeyField("models.Venue", null=True)
    speakers = fields.ManyToManyField("models.Speaker")
    day = fields.DateField(null=True)
    public = fields.BooleanField(default=False)


@register(User)
class UserAdmin(TortoiseModelAdmin):
    async def authenticate(self, username, password):
        user = await User.get_or_none(username=username)
        return user.id if user and password == os.environ["PASSWORD"] else None


@register(Venue)
class VenueAdmin(TortoiseModelAdmin):
    list_display = ("name", "seats", "accessible")
    list_display_links = search_fields = ("name",)
    list_filter = ("accessible",)


@register(Speaker)
class SpeakerAdmin(TortoiseModelAdmin):
    list_display = ("name", "email")
    list_display_links = search_fields = ("name",)


@register(Event)
class EventAdmin(TortoiseModelAdmin):
    list_display = ("name", "kind", "day", "public")
    list_display_links = search_fields = ("name",)
    list_filter = ("kind", "public")


async def connect():
    await Tortoise.init(db_url="sqlite://events.db", modules={"models": [__name__]})


async def seed():
    await connect()
    await Tortoise.generate_schemas()
    await User.create(username="admin")
    names = ["Ada", "Bruno", "Carla", "Dmitri", "Elena", "Farid", "Greta", "Hugo"]
    rooms = ["Amber", "Birch", "Cedar", "Delta", "Ember", "Fjord", "Grove", "Heath"]
    for n, (name, room) in enumerate(zip(names, rooms, strict=True), 1):
        await Speaker.create(name=f"{name} Sample", email=f"{name.lower()}@example.com")
        await Venue.create(name=f"{room} Hall", seats=n * 25, accessible=n % 3 > 0)
    titles = product(["Basic", "Modern", "Winter"], ["Pottery", "Baking", "Sailing", "Drawing", "Chess"])
    for n, words in enumerate(titles, 1):
        event = await Event.create(
            name=" ".join(words),
            kind=list(Kind)[n % 3],
            venue_id=n % 8 + 1,
            day=date(2024, 3, n),
            public=n % 2 > 0,
        )
        await event.speakers.add(await Speaker.get(id=n % 8 + 1))


@asynccontextmanager
async def lifespan(_):
    await connect()
    yield


app = FastAPI(lifespan=lifespan)
app.mount("/admin", fastapi_app)

if __name__ == "__main__":
    run_async(seed())
