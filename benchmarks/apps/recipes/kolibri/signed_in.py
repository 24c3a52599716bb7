"""Kolibri's settings, with every visitor signed in, since its own form takes two pages."""

from kolibri.deployment.default.settings.base import *  # noqa: F403
from kolibri.deployment.default.settings.base import MIDDLEWARE

MIDDLEWARE = list(MIDDLEWARE)
_AT = next(at for at, name in enumerate(MIDDLEWARE) if name.endswith("AuthenticationMiddleware"))
MIDDLEWARE.insert(_AT + 1, "signed_in.as_demo")


def as_demo(answer):
    from django.contrib.auth import login
    from kolibri.core.auth.models import FacilityUser

    def signed_in(request):
        if request.user.is_anonymous:
            login(
                request,
                FacilityUser.objects.get(username="demo"),
                "kolibri.core.auth.backends.FacilityUserBackend",
            )
        return answer(request)

    return signed_in
