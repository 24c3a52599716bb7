"""Deluge's core and its web interface in one process, with paused torrents of invented files."""

import hashlib
import os
from base64 import b64encode
from pathlib import Path

import libtorrent
from deluge import common, configmanager
from deluge.i18n import setup_translation
from deluge.ui.client import client

FILES = ("Club newsletter.pdf", "Garden plans.zip", "Harbour photos.zip", "Lecture notes.pdf", "Town map.png")
CORE = {
    **dict.fromkeys(
        ("dht", "lsd", "natpmp", "upnp", "utpex", "new_release_check", "send_info", "random_port"), False
    ),
    "listen_interface": "127.0.0.1",
    "listen_ports": [0, 0],
    "add_paused": True,
    "download_location": "Downloads",
    "move_completed_path": "Downloads",
    "torrentfiles_location": "Downloads",
}
WEB = {"interface": "127.0.0.1", "port": int(os.environ["PORT"]), "first_login": False}
# libtorrent would listen everywhere and look for peers until Deluge has passed on its settings.
QUIET = {"listen_interfaces": "", **{f"enable_{name}": False for name in ("dht", "lsd", "natpmp", "upnp")}}

Path("Downloads").mkdir()
session = libtorrent.session
libtorrent.session = lambda settings, **options: session({**settings, **QUIET}, **options)
common.free_space = lambda path: 2**36  # it shows in the status bar
configmanager.set_config_dir("config")
setup_translation()

from deluge import component  # noqa: E402
from deluge.core.preferencesmanager import DEFAULT_PREFS  # noqa: E402
from deluge.ui.web import auth, server  # noqa: E402


def signed_in(self, request, method=None, level=None):
    """The sign-in form has no field for a user, so every visitor is signed in."""
    request.auth_level, request.session_id = auth.AUTH_LEVEL_ADMIN, "demo"


auth.Auth.check_request = signed_in
DEFAULT_PREFS.update(CORE)
server.CONFIG_DEFAULTS.update(WEB)
client.start_standalone()
web = server.DelugeWeb()
component.start()
core = component.get("Core")
for n, name in enumerate(FILES):
    info = {
        "name": name,
        "length": (n + 2) * 2**19,
        "piece length": 2**22,
        "pieces": hashlib.sha1(name.encode()).digest(),
    }
    core.add_torrent_file(f"{name}.torrent", b64encode(libtorrent.bencode({"info": info})), {})
web.start()
