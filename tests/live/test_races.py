"""Six real websockets reach for one thing at the same moment."""

import asyncio
from collections import Counter
from random import Random

from tests.live.server import Night, Server
from tests.live.sockets import Screen, agree, seat_everyone


async def race(rng, commands):
    """The one screen that wins. Each of the others must be told who did."""
    entrants = rng.sample(list(commands.items()), len(commands))
    answers = await asyncio.gather(*(screen.command(command) for screen, command in entrants))
    [winner] = [screen for (screen, _), answer in zip(entrants, answers, strict=True) if answer["accepted"]]
    name = f"Operator {list(commands).index(winner)}"
    assert all(name in answer["reason"] for answer in answers if not answer["accepted"]), answers
    return winner


async def run_races(night, rounds, urls=(None,)):
    post = night.add_foe(name="Post", kind="object", hp=5000, **{"protection-hardness": 500})
    gm, crew = await seat_everyone(night, urls)
    await gm.tool("move a token", unit=post, to="9,5")
    await gm.do({"type": "begin"})
    rng, wins, mech = Random(1), Counter(), night.mech
    for number in range(1, rounds + 1):
        act = {"type": "act", "turn": f"{mech}.{number}"}
        await gm.tool("set shields and power", unit=mech, pp=1)

        aimed = act | {"picks": {"target": post, "aim": "on"}, "pp": 1}
        spender = await race(rng, {s: aimed | {"option": f"{mech}/attack/w{n}"} for n, s in enumerate(crew, start=1)})

        owner = rng.choice([screen for screen in crew if screen is not spender])
        await owner.do({"type": "release", "turn": act["turn"]})
        check = act | {"option": f"{mech}/skill check/", "picks": {"cost": "standard", "pay": owner.seat}}
        taker = await race(rng, dict.fromkeys(crew, check))

        await taker.until(lambda taker=taker: "spent on skill check" in taker.panels["panel-pools"])
        await agree(crew)
        pool = crew[0].panels["panel-pools"]
        assert (pool.count("station spent"), pool.count("has not piloted")) == (2, 4)
        assert "<span>Power</span><b>0<" in crew[0].panels["panel-friends"]
        wins.update([spender.seat, taker.seat])
        await gm.do({"type": "end_turn", "turn": act["turn"]})

    latecomer = await Screen.open(night.players[crew[0].seat], night.encounter, crew[0].seat)
    await crew[0].until(lambda: crew[0].shared() == latecomer.shared())
    assert crew[0].panels["feed"].count("PP on Aim") == crew[0].panels["feed"].count("makes a check") == rounds
    assert len(wins) > 1
    await asyncio.gather(*(screen.close() for screen in (gm, latecomer, *crew)))


async def test_the_last_power_point_and_the_last_released_action_200_times(server):
    await run_races(Night(server, players=6), rounds=200)


async def test_racing_across_two_processes_on_postgresql_and_redis(tmp_path, shared):
    with Server(tmp_path, **shared) as first, Server(tmp_path, **shared) as second:
        await run_races(Night(first, players=6), rounds=20, urls=(first.url, second.url))
