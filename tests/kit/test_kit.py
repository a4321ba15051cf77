from itertools import product
from random import Random

import pytest

from rulesets.kit import squares
from rulesets.kit.dice import Formula, RandomDice, distribution
from rulesets.kit.errors import Refused, Unreadable
from rulesets.kit.forms import Form
from rulesets.kit.paths import Ground
from rulesets.kit.squares import Box
from rulesets.kit.walls import Barriers, Wall


@pytest.mark.parametrize(
    ("typed", "clean"), [(" 3D8 + 5", "3d8+5"), ("d6", "1d6"), ("2d4\u22121", "2d4-1"), ("+7", "7")]
)
def test_formulas(typed, clean):
    assert str(Formula.parse(typed)) == clean


@pytest.mark.parametrize("typed", ["", "d", "3d", "2d6 3", "1d1", "101d6", "1d6+1d4"])
def test_what_is_no_formula(typed):
    with pytest.raises(Unreadable):
        Formula.parse(typed)


def test_a_distribution_counts_every_roll():
    totals = [sum(faces) for faces in product(range(1, 5), repeat=3)]
    assert dict(distribution(3, 4)) == {total: totals.count(total) / 64 for total in set(totals)}


def test_dice_remember_their_faces():
    dice = RandomDice(Random(1))
    assert [(6, face) for face in Formula(3, 6).faces(dice)] == dice.rolled


@pytest.mark.parametrize(("radius", "count"), [(1, 4), (2, 12), (3, 24), (4, 44)])
def test_bursts(radius, count):
    assert len(squares.burst((10, 10), radius, (30, 30))) == count


def test_a_diagonal_cone_is_a_quarter_of_the_burst():
    assert len(squares.cone((10, 10), (20, 20), 4, (30, 30))) == 11


def test_a_line_takes_the_squares_it_passes_through():
    assert squares.line((0, 0), (4, 2), 4, (30, 30)) == [(0, 0), (1, 0), (2, 1)]


@pytest.mark.parametrize(("other", "flanks"), [((6, 5), True), ((6, 6), False), ((5, 6), False)])
def test_opposite_sides(other, flanks):
    assert squares.on_opposite_sides(Box(4, 5), Box(*other), Box(5, 5)) == flanks


def test_no_diagonal_past_a_hard_corner_but_one_past_a_creature():
    assert not Ground((5, 5), 1, Barriers([Wall((1, 0), (1, 1))])).can_step((0, 0), (1, 1))
    assert Ground((5, 5), 1, barred=[Box(1, 0)]).can_step((0, 0), (1, 1))


def test_a_big_footprint_does_not_fit_a_narrow_gap():
    walls = (Wall((5, 0), (5, 4)), Wall((5, 6), (5, 10)))
    assert [bool(Ground((10, 10), span, Barriers(walls)).route((0, 0), (7, 0), 40)) for span in (1, 2, 3)] == [
        True,
        True,
        False,
    ]


@pytest.mark.parametrize("seed", range(5))
def test_a_route_is_the_cheapest(seed):
    rng, everywhere = Random(seed), list(product(range(7), repeat=2))
    ground = Ground((7, 7), 1, difficult=set(rng.sample(everywhere, 15)))
    best = {((0, 0), False): 0}
    for _ in range(20):
        for (here, odd), spent in list(best.items()):
            for there in (s for s in everywhere if s != here and max(abs(s[0] - here[0]), abs(s[1] - here[1])) == 1):
                diagonal, rough = there[0] != here[0] and there[1] != here[1], there in ground.difficult
                node = there, odd != (diagonal and not rough)
                best[node] = min(best.get(node, 99), spent + (2 + diagonal if rough else 1 + (diagonal and odd)))
    for goal in everywhere[1:]:
        cheapest = min(best.get((goal, odd), 99) for odd in (False, True))
        assert ground.cost((0, 0), ground.route((0, 0), goal, 40)) == cheapest


@pytest.mark.parametrize("typed", ["12,7", " 12 , 7 ", "12;7", "12 7", "(12, 7)"])
def test_a_square_as_people_type_it(typed):
    assert Form({"to": typed}, previewing=False).square("to", "To") == (12, 7)


def test_a_number_as_people_type_it():
    assert [Form({"n": typed}, previewing=False).number("n", "N", -9, 9, 0) for typed in ("+5", " \u2212 5", "")] == [
        5,
        -5,
        0,
    ]
    with pytest.raises(Refused, match="N: enter a whole number from -9 to 9"):
        Form({"n": "5.5"}, previewing=False).number("n", "N", -9, 9, 0)
