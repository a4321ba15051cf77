"""What every live page's socket shares: the origin check, limits on messages, and broadcasting."""

import logging
from collections.abc import Mapping
from typing import Any
from urllib.parse import urlsplit

import msgspec
from asgiref.sync import async_to_sync
from channels.generic.websocket import AsyncWebsocketConsumer
from channels.layers import get_channel_layer
from django.db import transaction

from campaigns.limits import why_too_fast

MAX_MESSAGE_BYTES = 16 * 1024
SHUT_OUT = 4403

logger = logging.getLogger(__name__)


def broadcast_after_commit(group: str, message: dict[str, Any]) -> None:
    """The layer may lose this or be down. Sockets then catch up from the database."""

    def send() -> None:
        layer = get_channel_layer()
        assert layer
        async_to_sync(layer.group_send)(group, message)

    transaction.on_commit(send, robust=True)


class Nowhere(AsyncWebsocketConsumer):
    async def connect(self) -> None:
        await self.close()


class LiveConsumer(AsyncWebsocketConsumer):
    """Takes typed JSON messages. A bad one is refused, and the socket stays open."""

    decoder: msgspec.json.Decoder[Any]

    @property
    def user_id(self) -> int | None:
        user = self.scope["user"]
        return user.pk if user else None

    def is_same_origin(self) -> bool:
        """Channels' own validator accepts any port of an allowed host."""
        headers = dict(self.scope["headers"])
        return bool(headers.get(b"host")) and urlsplit(headers.get(b"origin", b"")).netloc == headers[b"host"]

    async def dispatch(self, message: dict[str, Any]) -> None:
        # Channels' own dispatch queues on the database thread before every handler, even one that only forwards.
        await getattr(self, message["type"].replace(".", "_"))(message)

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        content = bytes_data or (text_data or "").encode()
        if len(content) > MAX_MESSAGE_BYTES:
            await self.refuse(f"That message is larger than {MAX_MESSAGE_BYTES // 1024} KB.")
            return
        try:
            message = self.decoder.decode(content)
        except (msgspec.DecodeError, RecursionError, UnicodeError) as error:
            await self.refuse(f"That message is malformed: {str(error)[:200]}.")
            return
        if reason := why_too_fast("messages", str(self.user_id)):
            await self.refuse(reason, getattr(message, "id", ""))
            return
        try:
            await self.handle(message)
        except Exception:
            logger.exception("A socket message failed")
            await self.refuse("The server could not do that, and nothing has changed.", getattr(message, "id", ""))

    async def handle(self, message: Any) -> None:
        await self.refuse("This page takes no messages.")

    async def refuse(self, reason: str, message_id: str = "") -> None:
        await self.reply({"answer": {"id": message_id, "accepted": False, "reason": reason}})

    async def reply(self, payload: Mapping[str, Any]) -> None:
        await self.send(msgspec.json.encode(payload).decode())
