"""A GM's whole evening in Chromium: prepare, forecast, run, rewind and review."""

import json
import re

import pytest
from playwright.sync_api import expect

from tests.live.browser import PHONE, Visitor
from tests.live.server import Server
from tests.live.test_browser import new_campaign
from tests.web.test_maps import map_file, picture


@pytest.fixture
def server(tmp_path):
    with Server(tmp_path, MECHSITE_AUTOPILOT_SECONDS="0.1") as running:
        yield running


def send_map(gm, name, content):
    gm.unfold("#map-image")
    gm.page.locator("#map-file").set_input_files(
        {"name": name, "mimeType": "application/octet-stream", "buffer": content}
    )
    with gm.page.expect_navigation():
        gm.press("Upload", "#map-image")


def test_a_fight_is_prepared_forecast_run_rewound_and_replayed(browser, server):
    gm = new_campaign(browser, server)
    gm.page.on("dialog", lambda dialog: dialog.accept())
    gm.page.select_option("#stock", "bulwark")
    gm.press("Add")
    ann = Visitor.arrive(browser, gm.page.locator("#invite").input_value(), PHONE)
    ann.fill(name="Ann")
    for button in ("Join", "Take Torque", "Seat Torque"):
        ann.press(button)
    ann.page.get_by_text("Take another character").click()
    for button in ("Take Vesper", "Seat Vesper"):
        ann.press(button)
    gm.sees(re.compile(r"Ann\s+online"), "#people")

    gm.follow("New encounter")
    gm.fill(name="The depot")
    gm.press("Prepare in private")
    send_map(gm.seated(), "depot.png", picture())
    gm.page.locator("#across").fill("28")
    gm.press("Use this map")
    expect(gm.seated().page.locator("#panel-picture image")).to_have_count(6)
    send_map(gm, "depot.dd2vtt", json.dumps(map_file(line_of_sight=[])).encode())
    gm.seated().page.get_by_label("Search the bestiary").fill("HOUND slag")
    gm.press("Add to the map")
    gm.sees("XP of foes", ".appraisal")
    gm.place("Bulwark", 3, 5)
    gm.place("Slag Hound", 15, 5)
    gm.hand_over("Slag Hound", "Always")

    gm.follow("Forecast")
    gm.press("Play it 200 times")
    gm.press("Cancel")
    gm.sees("Stopped after", "#forecast")
    gm.press("Play it again")
    expect(gm.page.locator("#forecast")).to_contain_text("200 fights took", timeout=180_000)
    gm.sees("95% margin of error", "#forecast")
    gm.follow("Back to the table")
    assert "The depot" not in ann.page.content()

    gm.press("Open the table")
    ann.follow("Go to the table")
    ann.seated()
    gm.seated().option("Set initiative")
    gm.pick("Bulwark")
    gm.page.locator("#draft [name=count]").fill("99")
    gm.commit()
    gm.press("Roll initiative")
    ann.sees("Round 1")
    ann.click_map(4, 7)
    ann.commit()
    ann.press("Take that back")
    ann.sees("Bulwark moves", ".undone")
    gm.press("End turn")
    ann.sees(re.compile("Slag Hound (moves|charges|runs|breathes|uses)"), "#feed")

    gm.press("Pause")
    ann.sees("Paused by the GM")
    gm.follow("Rewind…")
    gm.page.locator("li", has_text="Round 1").get_by_role("link", name="Back to here").click()
    gm.sees("What will be lost", "main")
    gm.press("Rewind")
    expect(ann.page.locator("[data-unit]", has_text="Slag Hound")).to_have_attribute("transform", "translate(14 4)")
    gm.seated().press("Resume")
    ann.option("Laser rifle")
    ann.pick("Slag Hound")
    ann.commit()

    gm.press("End the encounter")
    gm.sees("Torque", "table.figures")
    gm.fill(xp=400)
    gm.press("Award")
    ann.follow("Replay")
    assert "attacks" not in ann.page.locator("#feed").text_content()
    ann.press("Play")
    ann.sees("Bulwark (Torque) attacks Slag Hound", "#feed")
    for visitor in (gm, ann):
        assert visitor.fits_the_screen()
        assert not visitor.problems
        visitor.context.close()


def test_one_visitor_plays_the_demo_alone_and_pans_zooms_measures_and_pings(browser, server):
    visitor = Visitor.arrive(browser, server.url)
    visitor.press("Play the demo fight")
    page, gm = visitor.seated().page, visitor.new_tab("GM")
    page.bring_to_front()
    page.mouse.move(600, 400)
    for _ in range(4):
        page.mouse.wheel(0, -120)
    page.wait_for_function("document.getElementById('viewport').scrollLeft > 100")
    before = page.locator("#map").bounding_box()["x"]
    page.mouse.down()
    page.mouse.move(660, 400, steps=3)
    page.mouse.up()
    assert page.locator("#map").bounding_box()["x"] == pytest.approx(before + 60, abs=2)
    expect(page.locator("#draft header")).to_have_count(0)

    visitor.press("Ruler")
    page.mouse.click(500, 400)
    page.mouse.click(700, 400)
    visitor.sees(re.compile(r"\d+ ft"), ".reading")
    visitor.press("Ping")
    page.mouse.click(500, 400)
    expect(gm.page.locator(".ping")).to_have_attribute("data-by", "Visitor")

    visitor.press("Done")
    visitor.sees(re.compile(r"Cinder Fox (\(.*\) )?(attacks|moves)"), "#feed")
    assert not visitor.problems
    visitor.context.close()
