"""The source text's examples, the designers' example of play, and cases worked from the rules."""

import pytest
from msgspec.structs import replace

from tests.mechastellar.table import BRAWLER, CHAMPION, EAST, GRUNT, GUNNER, WEST, Table, duel


def test_a_failed_reroll_leaves_the_attacker_to_save():
    table, brawler, champion = duel()
    table.act(brawler, "Heated Blade", dice=[3, 11])  # 11 against 16
    table.answer(brawler, "Reroll", dice=[5, 1])  # 13, and then the save
    assert table.last("clash_won").unit == champion
    assert table.last("save").unit == brawler
    assert (table[brawler].hp, table[champion].hp) == (0, 1200)


@pytest.mark.parametrize(
    ("harmless_ties", "reroll", "victor"),
    [(False, 14, "Brawler"), (False, 13, "Champion"), (True, 14, None), (True, 15, "Brawler")],
)
def test_rerolling_against_22(harmless_ties, reroll, victor):
    table, brawler, _ = duel(harmless_ties=harmless_ties)
    table.act(brawler, "Heated Blade", dice=[11, 17])
    assert f"19 against 22. A reroll wins on {14 + harmless_ties}+" in table.state.prompt.text
    assert table.choices() == [f"Reroll · wins {30 if harmless_ties else 35}%", "Keep 19"]
    table.answer(brawler, "Reroll", dice=[reroll, *[10] * bool(victor)])
    assert [event.unit for event in table.all("clash_won")] == [victor] * bool(victor)
    assert len(table.all("save")) == bool(victor)


def test_the_charge_shows_its_odds_with_the_reroll():
    table, brawler, _ = duel()
    assert "+8 against +5: you win 81.3%" in table.preview(brawler, "Heated Blade")


@pytest.mark.parametrize(("face", "outcome"), [(16, "miss"), (17, "hit")])
def test_plus_5_against_evade_22(face, outcome):
    table, grunt, _ = duel(GRUNT, replace(CHAMPION, evade=22), gap=10)
    assert "hits 20%" in table.preview(grunt, "Machine Gun")
    table.act(grunt, "Machine Gun", shots=1, dice=[face, *[10] * (outcome == "hit")])
    assert table.last("shot").outcome == outcome


def test_a_shot_from_high_ground_and_the_reply():
    table, gunner, champion = duel(GUNNER, gap=20)
    table.use("draw terrain", kind="hill", to=(22, 22), **{"from": (18, 18)})
    table.act(gunner, "180mm Cannon", dice=[7])
    assert (table.last("shot").rolls[0].total, table.last("shot").outcome, table[gunner].ap) == (14, "miss", 0)
    table.end(gunner)

    table.act(champion, "Hi-Power Beam Rifle", dice=[14, 5, 7])
    assert [(it.rolls[0].total, it.outcome) for it in table.all("shot")[1:]] == [
        (19, "hit"),
        (10, "miss"),
        (12, "miss"),
    ]
    assert "needs 10+ (Armor Save 7 + PEN 3), which a d8 cannot show" in table.last("save").text
    assert (table[champion].ap, table[gunner].hp, table.state.winner()) == (0, 0, "Red")


@pytest.mark.parametrize(("save", "hp"), [(4, 800), (5, 1200)])
def test_a_clash_to_the_end(save, hp):
    table, brawler, champion = duel()
    table.act(brawler, "Heated Blade", dice=[11, 17])
    table.answer(brawler, "Reroll", dice=[14, save])
    assert (table.last("save").rolls[0].dice, table[champion].hp) == ("1d10", hp)
    table.answer(brawler, "Face Champion")
    table.answer(champion, "Face Brawler")
    assert not table.state.prompt


def test_defensive_fire_and_then_the_automatic_hit():
    table, brawler, grunt = duel(defender=GRUNT)
    table.act(brawler, "Heated Blade")
    table.answer(grunt, "Fire Machine Gun", dice=[7, 6])
    assert (table.last("shot").rolls[0].total, table[brawler].hp) == (14, 300)
    theirs, ours = table.all("save")
    assert (theirs.rolls[0].dice, theirs.rolls[0].against[:2]) == ("1d10", "7+")
    assert "needs 9+ (Armor Save 7 + PEN 2), which a d8 cannot show" in ours.text
    assert table[grunt].hp == 0


def test_a_blindside():
    armed = replace(CHAMPION, weapons=(*CHAMPION.weapons, "Blaster"))
    table, brawler, champion = duel(defender=armed, facing=EAST)
    table.act(brawler, "Heated Blade", dice=[6, 11, 5])
    assert [it.rolls[0].total for it in table.all("clash_roll")] == [16, 16]
    assert (table.last("save").rolls[0].dice, table.last("save").rolls[0].against[:2]) == ("1d8", "6+")
    assert (table[champion].hp, table[champion].facing) == (800, WEST)
    assert table.sequence("spin", "damage") == ["damage", "spin"]


def test_a_whip_at_five_inches():
    table, brawler, champion = duel(gap=5)
    table.act(brawler, "Whip", shots=1, dice=[8, 3])
    assert (table.last("shot").rolls[0].total, table.last("shot").rolls[0].against) == (16, "Evade 16")
    assert (table.last("save").rolls[0].dice, table.last("save").rolls[0].against[:2]) == ("1d10", "4+")
    assert (table[champion].hp, table.state.prompt, table.state.melees) == (1000, None, ())


def test_shooting_into_a_melee():
    table = Table()
    brawler, grunt = table.blue(BRAWLER, (20, 20), skill=7), table.blue(GRUNT, (23, 31), facing=0)
    champion = table.red(CHAMPION, (24, 20))
    table.begin()
    table.act(brawler, "Heated Blade", dice=[20, 1, 10])
    table.keep_facings()
    table.end(brawler)
    table.end(champion)
    assert "50% chance of going at Brawler" in table.preview(grunt, "Machine Gun")
    table.act(grunt, "Machine Gun", shots=1, dice=[2, 9])
    assert (table.last("shot").target, table.last("shot").rolls[0].total) == (brawler, 14)
    table.answer(brawler, "Dodge")
    assert (table.state.skill(table[brawler]), table[brawler].hp) == (6, 400)
