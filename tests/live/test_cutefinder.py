"""A Cutefinder evening in Chromium: build, fight, repair."""

import re

from playwright.sync_api import expect

from rulesets.cutefinder.ruleset import CUTEFINDER
from tests.live.browser import PHONE, Visitor
from tests.live.test_browser import caught_up

MAX_STEPS = 200
DESIGNS = CUTEFINDER.workshop.stock_designs()


def start_campaign(browser, server):
    gm = Visitor.arrive(browser, server.url + "/signup/")
    gm.fill(username="keeper", password1="a long phrase", password2="a long phrase")
    gm.press("Sign up")
    gm.page.goto(server.url + "/campaigns/new/")
    gm.fill(name="Salvage")
    gm.page.get_by_label("Game").select_option("cutefinder")
    gm.press("Make the campaign")
    return gm


def join(browser, invite, pilot, mecha, *viewport):
    player = Visitor.arrive(browser, invite, *viewport)
    player.fill(name=f"{pilot}'s player")
    player.press("Join")
    player.press(f"Take {pilot}")
    player.page.locator("#mech-list li", has_text=mecha).get_by_role("button", name=f"Seat {pilot}").click()
    player.sees(pilot, "#mech-list")
    return player


def choose(builder, bay, label):
    builder.page.locator(f"#bay-{bay} summary").click()
    builder.page.locator(f"#bay-{bay} .choice", has_text=label).click()


def take_a_step(visitor):
    """Attack with the first weapon that can, or end the turn. False if this screen is not called on."""
    page = visitor.page
    if not page.locator(".status.called").count():
        return False
    weapons = page.locator(".weapon > button:not([data-unavailable])")
    if weapons.count():
        weapons.first.click()
        visitor.settled()
        page.locator("#draft label:has([name=target]:enabled)").first.click()
        visitor.settled()
        visitor.commit()
    else:
        answers = page.locator(".question.open button")
        button = answers.first if answers.count() else page.locator(".status button", has_text="End turn")
        sent = button.get_attribute("data-command")
        button.click()
        expect(page.locator(f"[data-command='{sent}']")).to_have_count(0)
    return True


def test_two_players_build_fight_and_repair(browser, server):
    gm = start_campaign(browser, server)
    campaign, invite = gm.page.url, gm.page.locator("#invite").input_value()
    gm.upload("#mech-file", DESIGNS["line-walker"])
    gm.upload("#mech-file", DESIGNS["road-hog"])
    marlow, odile = (
        join(browser, invite, "Marlow", "Line Walker", PHONE),
        join(browser, invite, "Odile", "Road Hog"),
    )

    odile.page.get_by_role("link", name="Road Hog").click()
    odile.sees("110", ".readings")
    choose(odile, "material", "Glaucite")
    odile.sees("140", ".readings")

    gm.page.get_by_role("link", name="New encounter").click()
    gm.press("Set the table")
    gm.seated().page.locator("[name=foe]").select_option("foe-scrap-raider")
    gm.press("Add to the map")
    gm.sees("Scrap Raider", "#panel-foes")
    gm.place("Road Hog", 3.5, 3.5)
    gm.place("Line Walker", 5.5, 11.5)
    gm.place("Scrap Raider", 8, 11)
    for pilot, count in (("Odile", 50), ("Marlow", 40)):
        gm.option("Set initiative")
        gm.pick(pilot)
        gm.page.locator("#draft [name=count]").fill(str(count))
        expect(gm.page.locator("#draft .primary")).to_have_attribute("data-command", re.compile(f'"{count}"'))
        gm.commit()
    for player in (marlow, odile):
        player.page.goto(campaign)
        player.page.get_by_role("link", name="Go to the table").click()
        player.seated()
    gm.option("Deal damage")
    gm.pick("Line Walker")
    gm.fill(damage="20")
    gm.commit()
    marlow.sees("140/145 HP", ".status")
    gm.press("Roll initiative")

    odile.sees("Your turn", ".status")
    odile.option("Reverse")
    odile.sees("DC 20", "#draft")
    odile.commit()
    everyone = [gm, marlow, odile]
    for step in range(MAX_STEPS):
        caught_up(everyone, f"step-{step}.")
        if gm.page.locator(".verdict").count():
            break
        assert any(take_a_step(visitor) for visitor in everyone)

    for visitor in everyone:
        visitor.sees(re.compile("wrecked|destroyed"), "#panel-foes")
        visitor.sees("Road Hog tries to reverse", "#feed")
        assert visitor.fits_the_screen()
        assert not visitor.problems
    assert not marlow.page.locator("#panel-foes .gauge").count()

    gm.page.on("dialog", lambda dialog: dialog.accept())
    gm.press("End the encounter")
    marlow.sees("has ended")
    gm.sees(re.compile("Attacks.*Marlow", re.DOTALL), "main")
    gm.follow("To the hangar")
    gm.fill(amount=1600)
    gm.press("Enter")
    odile.page.goto(gm.page.url)
    odile.press("Repair for a day", "form:has(a:text('Line Walker'))")
    odile.sees(re.compile(r"Odile repairs \d+ HP of Line Walker"), "main")
    odile.sees(re.compile(r"Day 2.*1,100 gp"), ".readout")

    odile.page.get_by_role("link", name="Line Walker").click()
    choose(odile, "heavier_armour", "Heavier")
    odile.sees("differs from", ".bench")
    odile.page.goto(gm.page.url)
    odile.press("Modify with Construct Mecha")
    odile.sees(re.compile(r"Day 3.* 100 gp"), ".readout")
