"""A hub with a few users and groups, which is reached without a proxy and can start no server."""

import os

from jupyterhub.proxy import Proxy
from jupyterhub.spawner import Spawner

GROUPS = {
    "astronomy": ["alba", "bruno"],
    "botany": ["bruno", "clara", "dario"],
    "tutors": ["edith"],
}


class NoProxy(Proxy):
    should_start = False

    async def add_route(self, routespec, target, data):
        pass

    async def delete_route(self, routespec):
        pass

    async def get_all_routes(self):
        return {}


class NoSpawner(Spawner):
    async def start(self):
        raise RuntimeError("This hub starts no servers.")

    async def stop(self, now=False):
        pass

    async def poll(self):
        return 0


c = get_config()  # noqa: F821
c.JupyterHub.bind_url = c.JupyterHub.hub_bind_url = f"http://127.0.0.1:{os.environ['PORT']}"
c.JupyterHub.proxy_class = NoProxy
c.JupyterHub.spawner_class = NoSpawner
c.JupyterHub.authenticator_class = "dummy"
c.JupyterHub.load_groups = {name: {"users": users} for name, users in GROUPS.items()}
c.DummyAuthenticator.password = os.environ["PASSWORD"]
c.Authenticator.admin_users = {"demo"}
