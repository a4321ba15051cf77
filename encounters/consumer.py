"""The table's socket. It forwards what the arbiter has rendered, and redraws when it has missed any."""

import asyncio
import logging
from typing import Any

import msgspec
from channels.db import database_sync_to_async as in_database
from django.core.exceptions import PermissionDenied
from django.http import Http404

from campaigns.sockets import SHUT_OUT, LiveConsumer
from encounters import access, arbiter, chat, presence, sitting
from encounters.access import Claim
from encounters.broadcast import group
from encounters.messages import ChatLine, CommandMessage, DraftMessage, Message

logger = logging.getLogger(__name__)


class TableConsumer(LiveConsumer):
    decoder = msgspec.json.Decoder(Message)
    pulse: asyncio.Task[None] | None = None

    async def connect(self) -> None:
        route = self.scope["url_route"]["kwargs"]
        self.claim = Claim(route["encounter"], self.user_id, route["seat"])
        self.number = 0
        self.drawing = asyncio.Lock()
        if not self.is_same_origin():
            await self.close()
            return
        # A browser cannot see why a handshake failed, so a refusal comes as a close code instead.
        await self.accept()
        try:
            encounter, _ = await in_database(access.check)(self.claim)
        except (Http404, PermissionDenied):
            await self.close(SHUT_OUT)
            return
        self.group = group(encounter.pk, encounter.table.audience(self.claim.seat))
        self.pulse = asyncio.create_task(self.keep_up())
        await self.channel_layer.group_add(self.group, self.channel_name)
        await self.redraw()

    async def disconnect(self, code: int) -> None:
        if self.pulse:
            self.pulse.cancel()
            await in_database(sitting.leave)(self.claim, self.channel_name)
            await self.channel_layer.group_discard(self.group, self.channel_name)

    async def handle(self, message: Message) -> None:
        try:
            match message:
                case CommandMessage():
                    answer = await in_database(arbiter.submit)(self.claim, message.id, message.command, message.epoch)
                    await self.reply({"answer": answer})
                case ChatLine():
                    await self.reply({"answer": await in_database(chat.say)(self.claim, message.id, message.text)})
                case DraftMessage():
                    html = await in_database(sitting.line_up)(
                        self.claim, self.channel_name, message.option, message.picks
                    )
                    await self.reply({"draft": message.id, "content": html})
        except (Http404, PermissionDenied):
            await self.refuse("That is not your seat.", message.id)
            await self.close(SHUT_OUT)

    async def table_update(self, update: dict[str, Any]) -> None:
        async with self.drawing:
            if update["number"] == self.number + 1:
                self.number += 1
                if html := update["shared"] + update["seats"].get(self.claim.seat, ""):
                    await self.reply({"number": self.number, "content": html})
        if update["number"] > self.number:
            await self.redraw()

    async def redraw(self) -> None:
        async with self.drawing:
            try:
                snapshot = await in_database(sitting.redraw)(self.claim, self.channel_name)
            except (Http404, PermissionDenied):
                await self.close(SHUT_OUT)
                return
            self.number = snapshot.number
            await self.reply({"number": self.number, "epoch": snapshot.epoch, "content": snapshot.html})

    async def keep_up(self) -> None:
        """The layer may lose anything, this socket's place in its group included. The database cannot."""
        while True:
            await asyncio.sleep(presence.BEAT_SECONDS)
            try:
                if await in_database(sitting.beat)(self.claim, self.channel_name) != self.number:
                    await self.redraw()
                await self.reply({"beat": self.number})
                await self.channel_layer.group_add(self.group, self.channel_name)
            except (Http404, PermissionDenied):
                await self.close(SHUT_OUT)
                return
            except Exception:
                logger.exception("A socket's periodic check failed")
