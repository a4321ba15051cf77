"""Error pages."""

import logging

from django.db import InterfaceError, OperationalError
from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.utils.deprecation import MiddlewareMixin

from campaigns.sockets import CANNOT_SAVE

logger = logging.getLogger(__name__)


def error_page(status: int, title: str, text: str) -> HttpResponse:
    """Drawn without the request, since its session or the database may be what failed."""
    return HttpResponse(render_to_string("error.html", {"title": title, "text": text}), status=status)


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    return error_page(400, "Bad request", "The request was too large, malformed, or for a host this server is not.")


def forbidden(request: HttpRequest, exception: Exception) -> HttpResponse:
    return error_page(403, "Not allowed", str(exception) or "You may not do that.")


def stale_form(request: HttpRequest, reason: str = "") -> HttpResponse:
    return error_page(403, "That form has expired", "Go back, reload the page and try again. Cookies must be on.")


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    text = "There is no such page, or it belongs to a campaign that this browser has not joined. Demos expire."
    return error_page(404, "Nothing here", text)


def server_error(request: HttpRequest) -> HttpResponse:
    return error_page(500, "System failure", "The server could not do that. Everything saved before it is safe.")


class StorageTrouble(MiddlewareMixin):
    """A database that is down or out of disk gets a page that says so."""

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if not isinstance(error, OperationalError | InterfaceError):
            return None
        logger.error("The database failed: %s", error)
        return error_page(503, "The server cannot save", CANNOT_SAVE)
