"""What every game's workshop does with homebrew, tried on each part that its stock designs use."""

import pytest

from rulesets.registry import RULESETS


def parts_in_use(workshop):
    """Each kind of part, as one of the book's and a stock design that has it."""
    for form in workshop.component_forms:
        pairs = (
            (part, design) for design in workshop.stock_designs().values() for part in workshop.catalogue(form).values()
        )
        yield next((pair for pair in pairs if workshop.with_homebrew(pair[1], [pair[0]])["homebrew"]), None)


CASES = [
    pytest.param(ruleset.workshop, *pair, id=f"{key} {pair[0]['form']}")
    for key, ruleset in RULESETS.items()
    for pair in filter(None, parts_in_use(ruleset.workshop))
]


@pytest.mark.parametrize(("workshop", "part", "design"), CASES)
def test_an_override_that_is_withdrawn_or_renamed_gives_way_to_the_book(workshop, part, design):
    overridden = workshop.with_homebrew(design, [part])
    assert overridden["homebrew"] == [part]
    assert workshop.with_homebrew(overridden, [], withdrawn=part) == design
    assert workshop.with_renamed(overridden, part, part | {"name": "Other"}) == design


@pytest.mark.parametrize(("workshop", "part", "design"), CASES)
def test_an_invention_keeps_its_place_when_renamed_or_withdrawn(workshop, part, design):
    first, second = part | {"name": "first"}, part | {"name": "second"}
    fitted = design | workshop.renaming(design, *workshop.parts([part, first])) | {"homebrew": [first]}
    renamed = workshop.with_renamed(fitted, first, second)
    assert renamed["homebrew"] == [second]
    assert workshop.with_homebrew(renamed, [], withdrawn=second) == renamed
    assert workshop.with_renamed(design, first, second) == design
