"""A Gattai game night in Chromium. The dice are real, so the figures are ones that no die can spoil."""

from playwright.sync_api import expect

from rulesets.kit import hexes
from tests.live.browser import DESKTOP, PHONE, Visitor

SHIPS = {"Keystone": "Tor", "Gauntlet": "Rhea", "Buckler": "Lio", "Stride": "Sol", "Vault": "Vic"}
ACE = {"level": 1, "piloting": "+30", "piloting_ranks": 1, "gunnery": 30, "computers": 60}
HULK = {"name": "Hulk", "tier": 1, "ac": 10, "tl": 10, "hp": 900, "piloting": -10, "gunnery": 30}


def new_campaign(browser, server):
    gm = Visitor.arrive(browser, server.url)
    gm.follow("Start a campaign")
    gm.fill(username="keeper", password1="a long phrase", password2="a long phrase")
    gm.press("Sign up")
    gm.fill(name="Daybreak squadron")
    gm.page.get_by_label("Game").select_option("gattai")
    gm.press("Make the campaign")
    home = gm.page.url
    for name in (*SHIPS, "Daybreak"):
        gm.page.locator("#stock").select_option(name.lower())
        gm.press("Add", "form:has(#stock)")
        gm.page.goto(home)
    gm.follow("+ Ship from a stat block")
    gm.fill(**HULK, weapons="Turret: light laser cannon")
    gm.press("Save")
    return gm


def gather(browser, server):
    gm, players = new_campaign(browser, server), {}
    for ship, name in SHIPS.items():
        player = Visitor.arrive(browser, gm.page.locator("#invite").input_value(), PHONE if name == "Lio" else DESKTOP)
        player.fill(name=f"{name}'s player")
        player.press("Join")
        player.follow("Enter your own")
        player.fill(name=name, **ACE)
        player.press("Save")
        player.press(f"Seat {name}", f"#mech-list li:has(a:text-is('{ship}'))")
        player.sees(name, f"#mech-list li:has(a:text-is('{ship}')) .seats")
        players[ship] = player
    gm.follow("New encounter")
    gm.press("Set the table")
    gm.seated().press("Add to the map")
    gm.sees("Hulk", "#panel-foes")
    for player in players.values():
        player.follow("Go to the table")
        player.seated()
    return gm, players


def place(gm, ship, at, facing):
    gm.option("Move a token")
    gm.pick(ship)
    gm.click_map(*hexes.centre(at))
    gm.pick(facing)
    gm.commit()


def press_in_turn(label, *visitors):
    for visitor in visitors:
        visitor.press(label, "#panel-console")


def combine(gm, players):
    waiting = dict(players)
    while waiting:
        gm.sees("Helm: waiting for", "#panel-console")
        name = next(it for it in waiting if it in gm.page.locator(".initiative .active").inner_text())
        player = waiting.pop(name)
        player.option("Gattai Transform")
        player.commit()
        expect(gm.page.locator(".initiative .active")).not_to_contain_text(name)


def test_five_players_combine_block_a_shot_and_land_a_two_handed_strike(browser, server):
    gm, players = gather(browser, server)
    torso, right, left, leg, twin = players.values()
    gm.press("Begin the fight")
    press_in_turn("Done", gm)
    combine(gm, players)
    for player in players.values():
        player.sees("combine into Daybreak", "#feed")
        expect(player.page.locator(".bridge.combined .post")).to_have_count(5)
    expect(twin.page.locator(".spectacle")).to_have_css("animation-name", "curtain")
    torso.page.emulate_media(reduced_motion="reduce")
    expect(torso.page.locator(".spectacle")).to_be_visible()
    assert not torso.page.evaluate("document.querySelector('.spectacle').getAnimations({subtree: true}).length")
    place(gm, "Daybreak", (10, 6), "↑ North")
    place(gm, "Hulk", (6, 8), "Northeast")
    press_in_turn("Hold fire", gm, torso)

    left.sees("Round 2", "#panel-order")
    left.option("Hands and shield")
    left.page.locator("#pick-left label", has_text="Shield").click()
    left.settled()
    left.commit()
    press_in_turn("Ready", *players.values())
    press_in_turn("Done", gm, leg, twin, torso)
    gm.sees("Gunnery: Hulk's move")
    gm.option("Light laser cannon")
    gm.commit()
    right.sees("Waiting for Lio to answer")
    left.press("Shield Block", "#panel-console")
    right.sees("swings its shield to port just in time", "#feed")
    right.sees("150/150", "#panel-friends .gauge")
    assert left.fits_the_screen()
    press_in_turn("Hold fire", right, torso)

    right.sees("Round 3", "#panel-order")
    place(gm, "Hulk", (10, 4), "↓ South")
    right.option("Hands and shield")
    right.pick("Two-handed blade")
    right.commit()
    press_in_turn("Ready", *players.values())
    press_in_turn("Done", gm)
    leg.option("Two-Handed Melee Attack")
    leg.click_map(*hexes.centre((10, 2)))
    leg.commit()
    twin.press("Roll together")
    press_in_turn("Hold fire", gm)
    right.option("Plasma cannon")
    right.pick("Aft")
    right.commit()
    left.press("Strike together")
    for gunner in ("Rhea", "Lio"):
        torso.sees(f"{gunner} swings the two-handed blade at Hulk. hit", "#feed")
    torso.sees("Hulk's hull is torn", "#feed")

    for visitor in (gm, *players.values()):
        assert not visitor.problems
        visitor.context.close()
