"""Every state that random play reaches can be drawn, for the GM and for a player."""

from random import Random

import pytest

from campaigns.drawing import draw
from encounters import feed
from encounters.fragments import PARTS
from rulesets.kit.contract import Controls, Draft
from rulesets.kit.dice import RandomDice
from rulesets.kit.errors import Refused
from tests.starfinder.random_play import RULES, random_fight
from tests.starfinder.test_properties import choose


@pytest.mark.parametrize("seed", range(100, 104))
def test_random_states_draw(seed):
    rng = Random(seed)
    fight, pages = random_fight(rng), []
    for _ in range(60):
        seen = []
        seat, command = choose(rng, fight, seen)
        pages += [draw(PARTS, "draft", it) + draw(PARTS, "overlay", it.overlay) for it in seen if isinstance(it, Draft)]
        pages += [
            draw(PARTS, "console", it) + draw(PARTS, "menu", it.groups) for it in seen if isinstance(it, Controls)
        ]
        try:
            outcome = command and RULES.apply(fight, seat, command, RandomDice(rng))
        except Refused:
            continue
        if outcome:
            fight = outcome.state
            panels = RULES.view_for(fight, rng.choice(RULES.audiences), {})
            pages += [feed.lines(outcome.events), *(draw("starfinder/panels.html", *panel) for panel in panels.items())]
    assert len(pages) > 100
    assert not [page for page in pages if "None" in page or "Struct" in page]
