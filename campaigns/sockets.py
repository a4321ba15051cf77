"""What every live page's socket shares: the origin check, limits on messages, and broadcasting."""

import asyncio
import logging
from abc import ABC, abstractmethod
from collections.abc import Mapping
from typing import Any
from urllib.parse import urlsplit

import msgspec
from asgiref.sync import async_to_sync
from channels.db import database_sync_to_async
from channels.generic.websocket import AsyncWebsocketConsumer
from channels.layers import get_channel_layer
from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.http import Http404

from campaigns.limits import why_too_fast

MAX_MESSAGE_BYTES = 16 * 1024
BEAT_SECONDS = 10
SHUT_OUT = 4403

logger = logging.getLogger(__name__)


def broadcast_after_commit(group: str, message: dict[str, Any]) -> None:
    """The layer may lose this or be down. Sockets then catch up from the database."""

    def send() -> None:
        layer = get_channel_layer()
        assert layer
        async_to_sync(layer.group_send)(group, message)

    transaction.on_commit(send, robust=True)


def _personal_group(user_id: int | None) -> str:
    return f"person.{user_id}"


def recheck(user_id: int | None) -> None:
    """Have each of a person's open sockets check at once that they may still be there."""
    broadcast_after_commit(_personal_group(user_id), {"type": "access.changed"})


class Nowhere(AsyncWebsocketConsumer):
    async def connect(self) -> None:
        await self.close()


class LiveConsumer(AsyncWebsocketConsumer, ABC):
    """Takes typed JSON messages. A bad one is refused, and the socket stays open.

    Wherever `Http404` or `PermissionDenied` is raised, the person has lost their right to the page, and it closes.
    """

    decoder: msgspec.json.Decoder[Any]
    pulse: asyncio.Task[None] | None = None

    @abstractmethod
    def admit(self) -> str:
        """Check the person's right to this page, and name the group that carries its news."""

    @abstractmethod
    async def redraw(self) -> None:
        """Bring the page up to date from the database."""

    @abstractmethod
    async def handle(self, message: Any) -> None: ...

    async def catch_up(self) -> None:
        await self.redraw()

    async def connect(self) -> None:
        if not self.is_same_origin():
            await self.close()
            return
        # A browser cannot see why a handshake failed, so a refusal comes as a close code instead.
        await self.accept()
        self.drawing = asyncio.Lock()
        self.joined = (await database_sync_to_async(self.admit)(), _personal_group(self.user_id))
        self.pulse = asyncio.create_task(self.keep_up())
        await self.join_groups()
        await self.redraw()

    async def join_groups(self) -> None:
        for group in self.joined:
            await self.channel_layer.group_add(group, self.channel_name)

    async def disconnect(self, code: int) -> None:
        if self.pulse:
            self.pulse.cancel()
            for group in self.joined:
                await self.channel_layer.group_discard(group, self.channel_name)

    async def access_changed(self, _: dict[str, Any]) -> None:
        await database_sync_to_async(self.admit)()

    async def keep_up(self) -> None:
        """The layer may lose anything, this socket's place in its groups included. The database cannot."""
        while True:
            await asyncio.sleep(BEAT_SECONDS)
            try:
                await self.catch_up()
                await self.reply({"beat": True})
                await self.join_groups()
            except (Http404, PermissionDenied):
                await self.close(SHUT_OUT)
                return
            except Exception:
                logger.exception("A socket's periodic check failed")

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
        try:
            await getattr(self, message["type"].replace(".", "_"))(message)
        except (Http404, PermissionDenied):
            await self.close(SHUT_OUT)

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        if not self.pulse:
            return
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
        except (Http404, PermissionDenied):
            await self.refuse("This page is no longer open to you.", getattr(message, "id", ""))
            raise
        except Exception:
            logger.exception("A socket message failed")
            await self.refuse("The server could not do that, and nothing has changed.", getattr(message, "id", ""))

    async def refuse(self, reason: str, message_id: str = "") -> None:
        await self.reply({"answer": {"id": message_id, "accepted": False, "reason": reason}})

    async def reply(self, payload: Mapping[str, Any]) -> None:
        await self.send(msgspec.json.encode(payload).decode())
