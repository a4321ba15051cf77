from random import Random

from rulesets.kit.squares import Box
from rulesets.kit.walls import Barriers, Wall, inner_corners


def test_no_wall_that_cuts_a_line_between_two_footprints_is_left_out():
    rng, cut = Random(0), 0
    starts = [(rng.uniform(0, 40), rng.uniform(0, 40)) for _ in range(150)]
    barriers = Barriers(Wall((x, y), (x + rng.uniform(-3, 3), y + rng.uniform(-3, 3))) for x, y in starts)
    for _ in range(40):
        first, second = (Box(rng.randrange(35), rng.randrange(35), rng.randint(1, 6)) for _ in range(2))
        lines = [(eye, end) for eye in inner_corners(first) for end in inner_corners(second)]
        cutting = {wall for wall in barriers.walls if any(wall.meets(*line) for line in lines)}
        assert cutting <= set(barriers.between(first, second))
        cut += len(cutting)
    assert cut
