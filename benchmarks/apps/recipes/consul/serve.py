"""In dev mode, Consul keeps nothing. So it is seeded at each start, and only then joined to the port."""

import asyncio
import json
import os
import socket
import subprocess
import time
from contextlib import ExitStack, suppress
from pathlib import Path

import httpx

SOCKET = Path("http.sock").absolute()
NODES = {
    "birch": {"storefront": 8080, "basket": 8081, "search": 8082},
    "cedar": {"storefront": 8080, "payments": 8083, "mailer": 8084},
    "maple": {"inventory": 8085, "payments": 8083, "reports": 8086},
}
TROUBLE = {"mailer": ("critical", "The queue is full"), "search": ("warning", "The index is stale")}
KEYS = {
    "banner": "Spring sale",
    "maintenance": "off",
    "shop/currency": "EUR",
    "shop/greeting": "Welcome to the garden shop",
    "shop/shipping/carrier": "Bicycle courier",
    "shop/shipping/free-from": "40",
    "mailer/signature": "Your gardeners",
    "reports/weekday": "Monday",
}
INTENTIONS = [
    ("storefront", "basket", "allow", "Customers fill their baskets"),
    ("basket", "payments", "allow", "For the checkout"),
    ("reports", "payments", "deny", "Reports use their own copy"),
]


def start() -> None:
    with ExitStack() as stack:
        probes = [stack.enter_context(socket.create_server(("127.0.0.1", 0))) for _ in range(2)]
        server, gossip = (probe.getsockname()[1] for probe in probes)
    settings = {
        "datacenter": "garden",
        "node_name": "agent",
        "bind_addr": "127.0.0.1",
        "addresses": {"http": f"unix://{SOCKET}"},
        "ports": {"server": server, "serf_lan": gossip, "serf_wan": -1, "dns": -1, "grpc": -1},
        "disable_update_check": True,
        "disable_coordinates": True,
        "log_level": "warn",
    }
    Path("agent.json").write_text(json.dumps(settings))
    subprocess.Popen([f"{os.environ['APP']}/conda/bin/consul", "agent", "-dev", "-config-file=agent.json"])


def wait_for(api: httpx.Client) -> None:
    """Until the agent has made its own entries, so that ours get the same indexes in each run."""
    for _ in range(600):
        with suppress(httpx.HTTPError):
            if api.get("catalog/node/agent").raise_for_status().json():
                return
        time.sleep(0.05)
    raise TimeoutError("The agent did not start")


def seed(api: httpx.Client) -> None:
    """The nodes are mere entries in the catalog: nothing calls or checks them."""
    for node, services in NODES.items():
        for name, port in services.items():
            status, output = TROUBLE.get(name, ("passing", "All is well"))
            entry = {
                "Node": node,
                "Address": f"{node}.invalid",
                "NodeMeta": {"room": "cellar"},
                "Service": {"Service": name, "Port": port, "Tags": ["shop", "odd" if port % 2 else "even"]},
                "Check": {"Name": f"State of {name}", "ServiceID": name, "Status": status, "Output": output},
            }
            api.put("catalog/register", json=entry).raise_for_status()
    for key, value in KEYS.items():
        api.put(f"kv/{key}", content=value).raise_for_status()
    for intention in INTENTIONS:
        fields = dict(zip(("SourceName", "DestinationName", "Action", "Description"), intention, strict=True))
        api.post("connect/intentions", json=fields).raise_for_status()


async def copy(reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
    with suppress(ConnectionError):
        while data := await reader.read(1 << 16):
            writer.write(data)
            await writer.drain()
    writer.close()


async def join(reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
    answers, requests = await asyncio.open_unix_connection(SOCKET)
    await asyncio.gather(copy(reader, requests), copy(answers, writer))


async def listen() -> None:
    server = await asyncio.start_server(join, "127.0.0.1", int(os.environ["PORT"]))
    await server.serve_forever()


start()
with httpx.Client(transport=httpx.HTTPTransport(uds=str(SOCKET)), base_url="http://localhost/v1/") as client:
    wait_for(client)
    seed(client)
asyncio.run(listen())
