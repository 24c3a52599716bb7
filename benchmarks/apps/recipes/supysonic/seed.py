"""Four accounts with their players, and playlists of tracks that have no files."""

import os
from datetime import datetime
from itertools import count
from uuid import UUID

from supysonic.db import Album, Artist, ClientPrefs, Folder, Playlist, Track
from supysonic.managers.user import UserManager
from supysonic.web import create_application

ALBUMS = {
    ("The Gardeners", "Early Frost"): ("Cold Frame", "Seed Tray", "First Leaves"),
    ("Harbour Choir", "Crossings"): ("Last Ferry", "Low Tide", "Fog Bell"),
}
PLAYLISTS = ("Morning walk", "Kitchen radio", "Rainy Sunday", "Long drive", "Quiet evening", "Summer party")

create_application()
ids = (UUID(int=n) for n in count(1))  # some lists are in the order of their ids
people = [
    UserManager.add(
        name, os.environ["PASSWORD"], id=next(ids), mail=f"{name}@example.com", admin=name == "demo"
    )
    for name in ("demo", "alice", "bob", "carol")
]
for person in people:
    ClientPrefs.create(user=person, client_name="Phone", format="ogg", bitrate=128)
    ClientPrefs.create(user=person, client_name="Laptop")
tracks = []
for (band, name), titles in ALBUMS.items():
    folder = Folder.create(root=True, name=band, path=f"music/{band}")
    artist = Artist.create(id=next(ids), name=band)
    album = Album.create(id=next(ids), name=name, artist=artist)
    tracks += [
        Track.create(
            id=next(ids),
            title=title,
            artist=artist,
            album=album,
            disc=1,
            number=n,
            duration=170 + 13 * n,
            bitrate=128,
            path=f"{folder.path}/{title}.ogg",
            folder=folder,
            root_folder=folder,
            last_modification=0,
        )
        for n, title in enumerate(titles, 1)
    ]
for n, name in enumerate(PLAYLISTS):
    Playlist.create(
        id=next(ids),
        user=people[max(n - 3, 0)],
        name=name,
        public=n > 2,
        created=datetime(2024, 3, 1, 9, n),
        tracks=",".join(str(track.id) for track in tracks[n % 3 : n + 2]),
    )
