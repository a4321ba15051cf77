"""The table's socket. It forwards what the arbiter has rendered, and redraws when it has missed any."""

from typing import Any

import msgspec
from channels.db import database_sync_to_async as in_database

from campaigns.sockets import LiveConsumer
from encounters import access, arbiter, chat, sitting
from encounters.access import Claim
from encounters.broadcast import group
from encounters.messages import ChatLine, CommandMessage, DraftMessage, Message


class TableConsumer(LiveConsumer):
    decoder = msgspec.json.Decoder(Message)
    number = 0

    def admit(self) -> str:
        route = self.scope["url_route"]["kwargs"]
        self.claim = Claim(route["encounter"], self.user_id, route["seat"])
        encounter, _ = access.check(self.claim)
        return group(encounter.pk, encounter.table.audience(self.claim.seat))

    async def disconnect(self, code: int) -> None:
        if self.pulse:
            self.pulse.cancel()
            await in_database(sitting.leave)(self.claim, self.channel_name)
        await super().disconnect(code)

    async def handle(self, message: Message) -> None:
        match message:
            case CommandMessage():
                answer = await in_database(arbiter.submit)(self.claim, message.id, message.command, message.epoch)
                await self.reply({"answer": answer})
            case ChatLine():
                await self.reply({"answer": await in_database(chat.say)(self.claim, message.id, message.text)})
            case DraftMessage():
                html = await in_database(sitting.line_up)(self.claim, self.channel_name, message.option, message.picks)
                await self.reply({"draft": message.id, "content": html})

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
            snapshot = await in_database(sitting.redraw)(self.claim, self.channel_name)
            self.number = snapshot.number
            await self.reply({"number": self.number, "epoch": snapshot.epoch, "content": snapshot.html})

    async def catch_up(self) -> None:
        if await in_database(sitting.beat)(self.claim, self.channel_name) != self.number:
            await self.redraw()
