import pytest

from tests.web.conftest import text


@pytest.fixture
def allowed(cast):
    cast.gm.post(f"{cast.url}settings/", {"desk_dice": "on"})
    return cast


def test_it_is_off_until_the_gm_allows_it(cast):
    assert "the server rolls" in cast.refusal(cast.ann, cast.shot(), desk="20")
    assert "My d20" not in text(cast.ann.get(cast.seat_url(cast.ann.seat)))


@pytest.mark.parametrize("typed", ["2", " +2 ", "02"])
def test_a_typed_d20_is_the_attack_roll_and_is_marked(allowed, typed):
    allowed.do(allowed.ann, allowed.shot(), desk=typed)
    assert allowed.encounter.log.latest("version").dice[0] == [20, 2]
    page = text(allowed.ben.get(allowed.seat_url(allowed.ben.seat)))
    assert "Torque rolled 2 at their desk" in page
    assert "rolled at the desk" in page


@pytest.mark.parametrize("typed", ["0", "21", "12+5", "d20"])
def test_what_no_d20_shows_is_refused(allowed, typed):
    assert "A d20 shows 1 to 20" in allowed.refusal(allowed.ann, allowed.shot(), desk=typed)


def test_a_typed_d20_is_not_kept_for_somebody_elses_roll(allowed):
    allowed.do(allowed.ann, {"type": "pilot", "turn": allowed.turn}, desk="20")
    allowed.do(allowed.ben, allowed.shot())
    assert "at their desk" not in text(allowed.ben.get(allowed.seat_url(allowed.ben.seat)))
