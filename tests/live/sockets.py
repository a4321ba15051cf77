"""A screen on a real websocket: it keeps the panels and the log as a browser would."""

import asyncio
import json
import secrets
from contextlib import suppress

from websockets.asyncio.client import connect
from websockets.exceptions import ConnectionClosed

from benchmarks.clients import swap_into

SHARED = ("panel-markers", "panel-order", "panel-pools", "panel-friends", "panel-foes")


def dial(person, path, url=None, origin=None):
    url = url or person.url
    cookie = "; ".join(f"{name}={value}" for name, value in person.cookies.items())
    address = f"{url.replace('http', 'ws')}{path}socket/"
    return connect(address, origin=origin or url, additional_headers={"Cookie": cookie}, proxy=None, ssl=person.tls)


class Screen:
    def __init__(self, socket, seat):
        self.socket, self.seat = socket, seat
        self.panels, self.answers, self.number = {}, [], None
        self.changed = asyncio.Condition()
        self.reader = asyncio.create_task(self.read())

    @classmethod
    async def open(cls, person, encounter, seat, url=None):
        screen = cls(await dial(person, f"{encounter}seats/{seat}/", url), seat)
        await screen.until(lambda: screen.number is not None)
        return screen

    async def read(self):
        with suppress(ConnectionClosed):
            await self.follow()

    async def follow(self):
        async for text in self.socket:
            message = json.loads(text)
            swap_into(self.panels, message.get("content", ""))
            self.number = message.get("number", self.number)
            self.answers += [message["answer"]] if "answer" in message else []
            async with self.changed:
                self.changed.notify_all()

    async def until(self, condition):
        async with asyncio.timeout(30), self.changed:
            return await self.changed.wait_for(condition)

    async def send(self, text):
        answered = len(self.answers)
        await self.socket.send(text)
        return (await self.until(lambda: self.answers[answered:]))[0]

    async def command(self, command, command_id=None):
        return await self.send(
            json.dumps({"type": "command", "id": command_id or secrets.token_hex(8), "command": command})
        )

    async def do(self, command):
        answer = await self.command(command)
        assert answer["accepted"], answer

    async def tool(self, name, **picks):
        await self.do(
            {"type": "act", "option": f"gm/{name}/", "picks": {key: str(value) for key, value in picks.items()}}
        )

    async def close(self):
        self.reader.cancel()
        await asyncio.gather(self.reader, self.socket.close(), return_exceptions=True)

    def shared(self):
        return [self.panels[name] for name in SHARED]


async def seat_everyone(night, urls=(None,)):
    """The GM's screen and the crew's, spread over `urls`."""
    people = [("gm", night.gm), *night.players.items()]
    gm, *crew = [await Screen.open(p, night.encounter, seat, urls[n % len(urls)]) for n, (seat, p) in enumerate(people)]
    return gm, crew


async def agree(screens):
    """Wait until every screen has the latest broadcast that any has, then compare them."""
    latest = max(screen.number for screen in screens)
    for screen in screens:
        await screen.until(lambda screen=screen: screen.number >= latest)
    for screen in screens[1:]:
        assert (screen.shared(), screen.panels["feed"]) == (screens[0].shared(), screens[0].panels["feed"])
