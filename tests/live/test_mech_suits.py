"""A Mech Suits evening in Chromium: build a suit, fight with two players, and repair it."""

import re

from rulesets.mech_suits.ruleset import MECH_SUITS
from tests.live.browser import PHONE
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
