"""Settings, URLs, the ASGI application and the `mechsite` command."""
