import pytest

from encounters import chat, feed
from encounters.access import Claim
from rulesets.kit.errors import Unreadable


@pytest.mark.parametrize("typed", ["2d6+3", "2D6 + 3", "2 d 6+3", "2d6+5\u22122", "2d6-1+4", "d6+d6+3"])
def test_a_roll_shows_each_die(typed):
    _, rolled = chat.roll(typed)
    assert len(rolled.faces) == 2
    assert all(1 <= face <= 6 for face in rolled.faces)
    assert rolled.total == sum(rolled.faces) + 3


def test_keeping_the_highest_and_a_remark():
    remark, rolled = chat.roll("4d6h3 for Strength")
    assert (remark, len(rolled.faces), rolled.total) == ("for Strength", 4, sum(sorted(rolled.faces)[1:]))


@pytest.mark.parametrize("typed", ["", "d", "2d0", "101d6", "1d6x", "2d6+", "1d6*2", "(1d6)d6", "+".join(["1"] * 11)])
def test_what_is_not_a_bounded_roll_is_refused(typed):
    with pytest.raises(Unreadable, match="Roll like"):
        chat.roll(typed)


def test_chat_is_kept_for_everyone(cast):
    claim = Claim(cast.encounter.pk, cast.ann.user.pk, cast.ann.seat)
    assert chat.say(claim, "a", "/ROLL 1d1+4 luck").accepted
    assert chat.say(claim, "b", "/really now").accepted
    shown = feed.page(cast.encounter, "gm", cast.gm.member)[0]
    assert all(part in shown for part in ("Ann (Torque) rolls:", "= 5", "luck", "/really now"))
