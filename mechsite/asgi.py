import os

from channels.routing import ProtocolTypeRouter
from django.core.asgi import get_asgi_application
from django.utils.module_loading import import_string

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "mechsite.settings")

# The sockets import models, so they can be loaded only once the HTTP application has set Django up.
application = ProtocolTypeRouter({"http": get_asgi_application(), "websocket": import_string("mechsite.urls.sockets")})
