"""A Mech Suits evening in Chromium: build a suit, fight with two players, and repair it."""

import re

import pytest
from playwright.sync_api import expect

from rulesets.mech_suits.ruleset import MECH_SUITS
from tests.live.browser import PHONE, Visitor
from tests.live.skirmish import choose, fight_it_out, join, start_campaign


def use(visitor, option, *picks, **typed):
    visitor.option(option)
    for pick in picks:
        visitor.pick(pick)
    for name, value in typed.items():
        visitor.page.locator(f"#draft [name={name}]").fill(value)
        visitor.settled()
    visitor.commit()


def test_two_players_build_fight_and_repair(browser, server):
    gm = start_campaign(browser, server, MECH_SUITS, "drover", "quarryman")
    campaign, invite = gm.page.url, gm.page.locator("#invite").input_value()
    brakka, odell = join(browser, invite, "Brakka", "Quarryman", PHONE), join(browser, invite, "Odell", "Drover")

    odell.page.get_by_role("link", name="Drover").click()
    odell.sees("54,200c", ".readings")
    choose(odell, "right_arm", "Titan hammer")
    odell.sees("55,150c", ".readings")

    gm.follow("+ Piloted suit")
    gm.fill(name="Foreman", left_arm="gauss riffle")
    gm.press("Save")
    gm.sees("The nearest is “gauss rifle”", "main")
    gm.fill(left_arm="TITAN HAMMER")
    gm.press("Save")
    gm.sees("Foreman", "#foes")

    gm.page.get_by_role("link", name="New encounter").click()
    gm.press("Set the table")
    gm.seated().page.locator("[name=foe]").select_option("foe-rivet-mantis")
    gm.press("Add to the map")
    gm.sees("Rivet mantis", "#panel-foes")
    for player in (brakka, odell):
        player.page.goto(campaign)
        player.page.get_by_role("link", name="Go to the table").click()
        player.seated()
    for name, count in (("Brakka", "50"), ("Odell", "40")):
        use(gm, "Set initiative", name, count=count)
    use(gm, "Deal damage", "Drover", "Fire", amount="15")
    odell.sees(re.compile(r"92/100.*37/44", re.DOTALL), "#panel-friends article:has-text('Drover')")
    use(gm, "Cause or cure a mishap", "Drover", "Pressure leak")
    gm.press("Roll initiative")

    brakka.sees("Your turn", ".status")
    use(brakka, "Rage")
    odell.sees("raging", "#panel-friends")
    fight_it_out(gm, brakka, odell)
    for visitor in (gm, brakka, odell):
        visitor.sees("dead", "#panel-foes")
        visitor.sees("Quarryman attacks Rivet mantis", "#feed")

    gm.page.on("dialog", lambda dialog: dialog.accept())
    gm.press("End the encounter")
    odell.sees("has ended")
    odell.page.goto(campaign)
    odell.follow("Hangar")
    odell.sees("pressure leak", "form:has(a:text('Drover'))")
    odell.press("Patch the hull", "form:has(a:text('Drover'))")
    odell.sees("Odell works on the hull of Drover", "main")
    odell.sees("Day 1, 01:00", ".readout")


@pytest.mark.parametrize(("action", "told"), [("Hide", "Quarryman tries to hide"), ("Search", "Quarryman searches")])
def test_a_suit_acts_behind_a_wall_and_then_breaks_through_it(browser, server, action, told):
    brakka = Visitor.arrive(browser, server.url)
    brakka.press(f"Try {MECH_SUITS.title}")
    gm = brakka.seated().new_tab("GM")
    table = gm.page.url
    gm.follow("Back to the campaign")
    gm.follow("House rules")
    gm.fill(wall_hp=1)
    with gm.page.expect_navigation():
        gm.press("Save")
    gm.page.goto(table)
    gm.seated().press("Tools")
    gm.option("Draw a wall")
    gm.drag((12, 0), (12, 20))
    walls = brakka.page.locator("#map .wall")
    expect(walls).to_have_attribute("d", re.compile("M12 0L12 20"))

    use(brakka, action)
    brakka.sees(told, "#feed")
    brakka.option("Crash into a wall")
    brakka.click_map(15.5, 9.5)
    brakka.sees("30 ft: 3d6 bludgeoning to the wall", "#draft")
    brakka.commit()
    gm.sees("gives way", "#feed")
    expect(walls).to_have_attribute("d", re.compile("M12 0L12 8.*M12 11L12 20"))
    assert not brakka.problems + gm.problems
    brakka.context.close()
