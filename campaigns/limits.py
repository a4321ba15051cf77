"""Limits on rate and number, all set well above real play. docs/formats.md lists them."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.core.exceptions import PermissionDenied
from django.db.models import Manager
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from limits import parse
from limits.storage import MemoryStorage
from limits.strategies import FixedWindowRateLimiter

RATES = {
    "log-ins": parse("60 per 5 minutes"),
    "new accounts": parse("200 per hour"),
    "new designs": parse("300 per hour"),
    "demos": parse("60 per hour"),
    "messages": parse("600 per 10 seconds"),
    "chat messages": parse("60 per minute"),
}
MOST = {
    "campaigns": 100,
    "members": 100,
    "characters": 20,
    "mechs": 100,
    "foes": 300,
    "encounters": 1000,
    "components": 200,
    "invites": 200,
}

counters = MemoryStorage()
_limiter = FixedWindowRateLimiter(counters)

View = Callable[..., Any]


def why_too_fast(what: str, who: str) -> str:
    return (
        "" if _limiter.hit(RATES[what], what, who) else f"Too many {what}: the limit is {RATES[what]}. Wait a little."
    )


def rate_limited(what: str) -> Callable[[View], View]:
    """Count a view's POSTs by the address they come from."""

    def decorate(view: View) -> View:
        @wraps(view)
        def limited(request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
            if request.method == "POST" and (reason := why_too_fast(what, request.META.get("REMOTE_ADDR", ""))):
                return render(request, "error.html", {"title": "Slow down", "text": reason}, status=429)
            response: HttpResponse = view(request, *args, **kwargs)
            return response

        return limited

    return decorate


def require_room(what: str, existing: Manager[Any]) -> None:
    if existing.count() >= MOST[what]:
        raise PermissionDenied(f"The limit is {MOST[what]} {what}.")
