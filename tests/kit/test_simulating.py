import json

import pytest

from mechsite.cli import main
from rulesets.kit.simulation import win_interval
from rulesets.registry import RULESETS


@pytest.mark.parametrize("key", RULESETS)
def test_one_seed_gives_one_result(capsys, key):
    def simulate():
        main(["simulate", "--ruleset", key.upper(), "--fights", "3", "--seed", "7", "--json"])
        return json.loads(capsys.readouterr().out)

    first = simulate()
    assert first == simulate()
    assert first["fights"] == first["finished"] == sum(first["wins"].values()) == 3
    assert first["mean_rounds"] >= 1


def test_the_margin_of_error():
    assert win_interval(100, 200) == pytest.approx((0.431, 0.569), abs=0.001)
    assert win_interval(200, 200) == pytest.approx((0.981, 1), abs=0.001)
