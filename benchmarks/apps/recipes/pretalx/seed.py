"""A conference with tracks, rooms and proposals."""

import os
from datetime import UTC, date, datetime

from django_scopes import scopes_disabled
from pretalx.common.models.settings import GlobalSettings
from pretalx.event.models import Event
from pretalx.event.utils import create_organiser_with_team
from pretalx.person.models import SpeakerProfile, User

SPEAKERS = ("Amber", "Birch", "Cedar", "Daisy", "Elm")
TALKS = (
    "Compost in small spaces",
    "Saving your own seeds",
    "Rain barrels that last",
    "A year of bees",
    "Pruning old apple trees",
    "Herbs on the balcony",
    "Ponds without pumps",
    "Sharing tools with neighbours",
)

settings = GlobalSettings().settings
settings.update_check_enabled, settings.update_check_ack = False, True
demo = User.objects.create_user(email="demo@example.com", name="Demo", password=os.environ["PASSWORD"])
with scopes_disabled():
    club, team = create_organiser_with_team(name="Garden Club", slug="club", users=[demo])
    team.all_events = team.can_change_event_settings = team.can_change_submissions = team.is_reviewer = True
    team.save()
    event = Event.objects.create(
        name="Garden Days",
        slug="garden",
        organiser=club,
        email="club@example.com",
        date_from=date(2024, 6, 1),
        date_to=date(2024, 6, 2),
        locale_array="en",
        is_public=True,
    )
    tracks = [
        event.tracks.create(name=name, color=colour)
        for name, colour in (("Soil", "#8a5a2b"), ("Water", "#2b6a8a"), ("Wildlife", "#3a8a2b"))
    ]
    for name in ("Main hall", "Greenhouse"):
        event.rooms.create(name=name, capacity=80)
    for name in ("Beginners", "Outdoors"):
        event.tags.create(tag=name, color="#666666")
    speakers = [
        User.objects.create_user(email=f"{name.lower()}@example.com", name=f"{name} Sample")
        for name in SPEAKERS
    ]
    for speaker in speakers:
        SpeakerProfile.objects.create(user=speaker, event=event, biography="Keeps an allotment.")
    for n, title in enumerate(TALKS):
        talk = event.submissions.create(
            title=title,
            abstract=f"Sample talk: {title.lower()}.",
            submission_type=event.cfp.default_type,
            track=tracks[n % 3],
            state=("submitted", "submitted", "accepted", "confirmed")[n % 4],
        )
        talk.speakers.add(speakers[n % 5])
        event.submissions.filter(pk=talk.pk).update(created=datetime(2024, 3, n + 1, 9, tzinfo=UTC))
