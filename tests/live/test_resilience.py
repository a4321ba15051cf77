"""Bad messages, and a server that dies."""

import asyncio
import html
import json
import re

import pytest
from websockets.exceptions import ConnectionClosedError

from tests.live.server import Night
from tests.live.sockets import agree, dial, seat_everyone

MALFORMED = (
    "",
    "not json",
    "[]",
    "null",
    b"\xff\xfe\x00",
    "[" * 8000,
    '{"type": "command", "id": "a", "command": {"x": ' + "[" * 7000 + "]" * 7000 + "}}",
    '{"type": "dance", "id": "a"}',
    '{"type": "command", "id": "no spaces", "command": {}}',
    '{"type": "command", "id": "b", "command": {"type": "fly"}}',
    '{"type": "command", "id": "c", "command": {"type": "act", "option": 7}}',
    '{"type": "command", "id": "d", "command": {"type": "enter", "pieces": []}}',
    '{"type": "command", "id": "e", "command": {"type": "act", "option": "\\u0000"}}',
    '{"type": "command", "id": "f", "epoch": 1e999, "command": {"type": "begin"}}',
    '{"type": "chat", "id": "g", "text": "\\ud800"}',
    '{"type": "chat", "id": "h", "text": "/roll 99999d99999"}',
    json.dumps({"type": "chat", "id": "i", "text": "x" * 5000}),
)


async def test_malformed_and_oversized_messages_are_refused_and_harm_nobody(server):
    night = Night(server, players=2)
    gm, (clumsy, other) = await seat_everyone(night)
    await gm.do({"type": "begin"})
    await other.until(lambda: "Round 1" in other.panels["feed"])
    number = other.number

    for message in MALFORMED:
        answer = await clumsy.send(message)
        assert not answer["accepted"]
        assert answer["reason"].endswith(".")
        assert "could not do that" not in answer["reason"]
    assert (await clumsy.send("x" * 100_000))["reason"] == "That message is larger than 16 KB."
    assert other.number == number

    async with dial(night.players[clumsy.seat], f"{night.encounter}seats/{clumsy.seat}/") as flood:
        await flood.recv()
        with pytest.raises(ConnectionClosedError) as closed:
            await asyncio.gather(flood.send("x" * 1_100_000), flood.recv())
        assert closed.value.rcvd.code == 1009

    for screen in (clumsy, other):
        await screen.do({"type": "pilot", "turn": f"{night.mech}.1"})
    await clumsy.until(lambda: clumsy.panels["panel-pools"].count("action in the pool") == 2)
    await agree([clumsy, other])
    await asyncio.gather(*(screen.close() for screen in (gm, clumsy, other)))


async def test_killed_with_a_prompt_open_and_restarted(server):
    night = Night(server, players=2)
    gm, crew = await seat_everyone(night)
    mech, first = night.mech, f"{night.mech}.1"
    await gm.do({"type": "begin"})
    move = {"type": "act", "option": f"{mech}/move/", "turn": first, "picks": {"to": "6,3"}}
    assert (await crew[0].command(move, "the-move"))["accepted"]
    await gm.tool("set shields and power", unit=mech, shields=0, pp=1)
    for screen in crew:
        await screen.do({"type": "done", "turn": first})
    await crew[0].until(lambda: "Replenish" in crew[0].panels["panel-console"])
    before = dict(crew[0].panels)

    server.kill()
    await asyncio.gather(*(screen.close() for screen in (gm, *crew)))
    server.start()

    gm, crew = await seat_everyone(night)
    assert crew[0].panels == before
    assert 'transform="translate(6 3)"' in before["panel-markers"]
    assert (await crew[0].command(move, "the-move"))["accepted"]
    replenish = json.loads(html.unescape(re.search(r'data-command="([^"]*)">Replenish', before["panel-console"])[1]))
    await crew[1].do(replenish)
    await crew[0].until(lambda: "2 PP on Replenish" in crew[0].panels["feed"])
    await crew[0].do({"type": "pilot", "turn": f"{mech}.2"})
    assert crew[0].panels["feed"].count("Ours moves") == 1
    await asyncio.gather(*(screen.close() for screen in (gm, *crew)))
