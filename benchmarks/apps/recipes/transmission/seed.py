"""Settings that keep the daemon on loopback, and paused torrents of invented files, without trackers."""

import hashlib
import json
from pathlib import Path

TORRENTS = {
    "Club newsletters": ("Spring.pdf", "Summer.pdf", "Autumn.pdf"),
    "Garden plans": ("Beds.png", "Pond.png"),
    "Harbour photos": ("Boats.jpg", "Lighthouse.jpg", "Market.jpg"),
    "Lecture notes": ("Algebra.pdf", "Botany.pdf"),
    "Town maps": ("Centre.png", "Outskirts.png"),
}
SETTINGS = {
    **{f"{name}-enabled": False for name in ("dht", "lpd", "pex", "utp", "port-forwarding")},
    "bind-address-ipv4": "127.0.0.1",
    "bind-address-ipv6": "::1",
    "rpc-bind-address": "127.0.0.1",
    "peer-port": 0,
    "download-dir": "Downloads",
    "start-added-torrents": False,
    "download-queue-enabled": False,
}
MARCH_2024 = 1709283600


def bencoded(value):
    if isinstance(value, int):
        return b"i%de" % value
    if isinstance(value, list):
        return b"l%se" % b"".join(map(bencoded, value))
    if isinstance(value, dict):
        return b"d%se" % b"".join(bencoded(key) + bencoded(value[key]) for key in sorted(value))
    data = value.encode() if isinstance(value, str) else value
    return b"%d:%s" % (len(data), data)


for folder in ("torrents", "resume", "Downloads"):
    Path("state", folder).mkdir()
Path("state/settings.json").write_text(json.dumps(SETTINGS))
for n, (name, files) in enumerate(TORRENTS.items()):
    info = {
        "name": name,
        "files": [{"path": [file], "length": (n + k + 1) * 2**17} for k, file in enumerate(files)],
        "piece length": 2**22,
        "pieces": hashlib.sha1(name.encode()).digest(),
    }
    digest = hashlib.sha1(bencoded(info)).hexdigest()
    Path(f"state/torrents/{digest}.torrent").write_bytes(bencoded({"info": info}))
    Path(f"state/resume/{digest}.resume").write_bytes(bencoded({"paused": 1, "added-date": MARCH_2024 + n}))
