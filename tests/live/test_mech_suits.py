"""A Mech Suits evening in Chromium: build a suit, fight with two players, and repair it."""

import re

from playwright.sync_api import expect

from rulesets.mech_suits.ruleset import MECH_SUITS
from tests.live.browser import PHONE, Visitor
from tests.live.test_browser import caught_up

MAX_STEPS = 100
DESIGNS = MECH_SUITS.workshop.stock_designs()


def start_campaign(browser, server):
    gm = Visitor.arrive(browser, server.url + "/signup/")
    gm.fill(username="keeper", password1="a long phrase", password2="a long phrase")
    gm.press("Sign up")
    gm.page.goto(server.url + "/campaigns/new/")
    gm.fill(name="Slag yard")
    gm.page.get_by_label("Game").select_option(MECH_SUITS.key)
    gm.press("Make the campaign")
    return gm


def join(browser, invite, pilot, suit, *viewport):
    player = Visitor.arrive(browser, invite, *viewport)
    player.fill(name=f"{pilot}'s player")
    player.press("Join")
    player.press(f"Take {pilot}")
    player.page.locator("#mech-list li", has_text=suit).get_by_role("button", name=f"Seat {pilot}").click()
    player.sees(pilot, "#mech-list")
    return player


def use(visitor, option, *picks, **typed):
    visitor.option(option)
    for pick in picks:
        visitor.pick(pick)
    for name, value in typed.items():
        visitor.page.locator(f"#draft [name={name}]").fill(value)
        visitor.settled()
    visitor.commit()


def take_a_step(visitor):
    """Answer, attack with the first weapon that can, or end the turn. False if this screen is not called on."""
    page = visitor.page
    answers, weapons = page.locator(".question.open button"), page.locator(".weapon > button:not([data-unavailable])")
    if not page.locator(".status.called").count() or (page.locator(".question").count() and not answers.count()):
        return False
    if weapons.count():
        weapons.first.click()
        visitor.settled()
        page.locator("#draft label:has([name=target]:enabled)").first.click()
        visitor.settled()
        visitor.commit()
    else:
        button = answers.first if answers.count() else page.locator(".status button", has_text="End turn")
        sent = button.get_attribute("data-command")
        button.click()
        expect(page.locator(f"[data-command='{sent}']")).to_have_count(0)
    return True


def test_two_players_build_fight_and_repair(browser, server):
    gm = start_campaign(browser, server)
    campaign, invite = gm.page.url, gm.page.locator("#invite").input_value()
    gm.upload("#mech-file", DESIGNS["drover"])
    gm.upload("#mech-file", DESIGNS["quarryman"])
    brakka, odell = join(browser, invite, "Brakka", "Quarryman", PHONE), join(browser, invite, "Odell", "Drover")

    odell.page.get_by_role("link", name="Drover").click()
    odell.sees("54,200c", ".readings")
    odell.page.locator("#bay-right_arm summary").click()
    odell.page.locator("#bay-right_arm .choice", has_text="Titan hammer").click()
    odell.sees("55,150c", ".readings")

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
    everyone = [gm, brakka, odell]
    for step in range(MAX_STEPS):
        caught_up(everyone, f"step-{step}.")
        if gm.page.locator(".verdict").count():
            break
        assert any(take_a_step(visitor) for visitor in everyone)

    for visitor in everyone:
        visitor.sees("dead", "#panel-foes")
        visitor.sees("Quarryman attacks Rivet mantis", "#feed")
        assert visitor.fits_the_screen()
        assert not visitor.problems
    assert not odell.page.locator("#panel-foes .gauge").count()

    gm.page.on("dialog", lambda dialog: dialog.accept())
    gm.press("End the encounter")
    odell.sees("has ended")
    odell.page.goto(campaign)
    odell.follow("Hangar")
    odell.sees("pressure leak", "form:has(a:text('Drover'))")
    odell.press("Patch the hull", "form:has(a:text('Drover'))")
    odell.sees("Odell works on the hull of Drover", "main")
    odell.sees("Day 1, 01:00", ".readout")
