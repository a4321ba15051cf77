"""The cockpit's aids, in Chromium."""

from playwright.sync_api import expect

from tests.live.browser import PHONE, Visitor


def test_the_hint_the_glossary_and_a_shot(browser, server):
    torque = Visitor.arrive(browser, server.url, PHONE)
    torque.press("Play the demo fight")
    page = torque.seated().page
    torque.press("Got it")
    page.reload()
    expect(torque.seated().page.locator(".hint")).to_be_hidden()

    page.locator(".station b", has_text="Free move").tap(position={"x": 10, "y": 8})
    expect(page.locator("#glossary dt:visible")).to_have_text(["Free move"])
    torque.press("All terms")
    expect(page.locator("#glossary dt", has_text="Hardness")).to_be_visible()
    torque.press("Close", "#glossary")

    torque.option("Laser rifle")
    torque.pick("Cinder Fox")
    torque.commit()
    shot = page.locator(".flashes path")
    expect(shot).to_have_css("animation-name", "fly")
    page.emulate_media(reduced_motion="reduce")
    expect(shot).to_have_css("animation-name", "none")
    expect(shot).not_to_have_css("opacity", "0")
    assert (torque.problems, torque.fits_the_screen()) == ([], True)
