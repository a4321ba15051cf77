"""The commands that need Django: serving on Daphne, and resetting a password."""

import os
import socket
import sys

import django
from daphne.endpoints import build_endpoint_description_strings
from daphne.server import Server
from django.conf import settings
from django.contrib.auth import get_user_model
from django.core.management import CommandError, call_command
from django.utils.module_loading import import_string

LOOPBACK = ("127.0.0.1", "localhost", "::1")
EVERY_ADDRESS = ("0.0.0.0", "::")
MAX_FRAME_BYTES = 1024 * 1024


def open_database() -> None:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "mechsite.settings")
    django.setup()
    call_command("migrate", verbosity=0, interactive=False)


def reset_password(username: str) -> None:
    open_database()
    account = get_user_model().objects.filter(username__iexact=username.strip()).first()
    try:
        call_command("changepassword", account.username if account else username)
    except CommandError as error:
        sys.exit(f"mechsite: {error}")


def serve(host: str, port: int) -> None:
    if host not in LOOPBACK:
        # Players reach a machine on their network by whatever name or address they know it by.
        os.environ.setdefault("MECHSITE_ALLOWED_HOSTS", "*")
    open_database()

    def ready() -> None:
        # Close with 1009, "message too big", where the default drops the connection without a word.
        server.ws_factory.setProtocolOptions(failByDrop=False)
        shown = socket.gethostname() if host in EVERY_ADDRESS else f"[{host}]" if ":" in host else host
        print(f"Mechsite is at http://{shown}:{server.listening_addresses[0][1]}/")
        print(f"Its data is in {settings.DATA_DIR}. Ctrl-C stops it.", flush=True)

    server = Server(
        import_string("mechsite.asgi.application"),
        endpoints=build_endpoint_description_strings(host=host.replace("localhost", "127.0.0.1"), port=port),
        websocket_max_message_size=MAX_FRAME_BYTES,
        websocket_max_frame_size=MAX_FRAME_BYTES,
        ready_callable=ready,
    )
    server.run()
    if server.abort_start:
        sys.exit(f"mechsite: cannot listen on {host} port {port}. Choose another with --host or --port.")
