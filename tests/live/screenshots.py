"""Plays the demo and opens the builder, for the manual's pictures."""

import tempfile

from benchmarks.servers import ROOT
from tests.live.browser import Visitor, chromium
from tests.live.server import Server

IMAGES = ROOT / "docs" / "images"


def cockpit(torque):
    torque.press("Play the demo fight")
    vesper, solder, halo = (torque.seated().new_tab(name) for name in ("Vesper", "Solder", "Halo"))
    torque.page.get_by_label("Dismiss").click()
    vesper.page.get_by_text("Standing orders").click()
    vesper.press("Never", ".order:has-text('Devastating Hit')")
    vesper.option("Laser rifle")
    vesper.pick("Cinder Fox")
    vesper.commit()
    halo.press("Release")
    solder.option("Scan")
    solder.pick("Slag Hound")
    torque.option("Rotary cannon")
    torque.pick("Cinder Fox")
    torque.pick("Aim")
    torque.sees("Scan Slag Hound", "#panel-pools")
    torque.page.screenshot(path=IMAGES / "cockpit.png", animations="disabled")


def builder(visitor):
    visitor.page.get_by_role("link", name="Build a mech").click()
    visitor.page.select_option("#stock", "storm-petrel")
    visitor.press("Add")
    visitor.seated().page.locator("#choices-lower_limbs summary").click()
    visitor.page.screenshot(path=IMAGES / "builder.png")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as data, Server(data) as server, chromium() as browser:
        for picture in (cockpit, builder):
            picture(Visitor.arrive(browser, server.url))
