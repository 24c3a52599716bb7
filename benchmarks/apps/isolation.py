"""Moves a benchmark into a network namespace that has only loopback, with all that it starts."""

from __future__ import annotations

import os
import socket
import sys

WITH_LOOPBACK_ONLY = [
    *("unshare", "--net", "--map-root-user"),
    *("sh", "-c", 'PATH=$PATH:/usr/sbin ip link set lo up && exec "$@"', "sh"),
]
# For pages. A browser in there thinks that it is offline, and some apps then hold back their requests.
ONLINE = 'Object.defineProperty(Navigator.prototype, "onLine", { get: () => true })'


def isolate() -> None:
    """Starts this program again inside the namespace, and returns only there. Install apps first."""
    if [name for _, name in socket.if_nameindex()] != ["lo"]:
        sys.stdout.flush()
        os.execvp(WITH_LOOPBACK_ONLY[0], [*WITH_LOOPBACK_ONLY, sys.executable, *sys.orig_argv[1:]])
