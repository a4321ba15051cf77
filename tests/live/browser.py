"""Chromium, and a person at the table who uses only what is on the screen."""

import json
from contextlib import contextmanager

from playwright.sync_api import expect, sync_playwright

from benchmarks.servers import program
from tests.live.server import installed

DESKTOP, PHONE = {"width": 1440, "height": 900}, {"width": 390, "height": 800}
expect.set_options(timeout=15_000)


@contextmanager
def chromium():
    with installed():
        path = program("chromium")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=path)
        yield browser
        browser.close()


class Visitor:
    def __init__(self, context):
        self.context, self.page, self.problems = context, context.new_page(), []
        context.set_default_timeout(15_000)
        self.page.on("pageerror", lambda error: self.problems.append(str(error)))
        self.page.on("console", lambda message: message.type == "error" and self.problems.append(message.text))

    @classmethod
    def arrive(cls, browser, url, viewport=DESKTOP):
        visitor = cls(browser.new_context(viewport=viewport, has_touch=viewport == PHONE))
        visitor.page.goto(url)
        return visitor

    def new_tab(self, seat_name):
        tab = Visitor(self.context)
        tab.page.goto(self.page.get_by_role("link", name=seat_name, exact=True).evaluate("link => link.href"))
        return tab.seated()

    def seated(self):
        expect(self.page.locator("[data-link]")).to_have_attribute("data-link", "live")
        return self

    def press(self, name, within="body"):
        self.page.locator(within).get_by_role("button", name=name, exact=True).click()

    def fill(self, **fields):
        for name, value in fields.items():
            self.page.locator(f"[name={name}]").fill(str(value))

    def upload(self, field, design):
        file = {"name": "mech.json", "mimeType": "application/json", "buffer": json.dumps(design).encode()}
        self.page.locator(field).set_input_files(file)
        self.press("Upload", f"form:has({field})")
        self.sees(f"{design['name']} is added", ".notice")

    def sees(self, text, within="#table"):
        expect(self.page.locator(within).first).to_contain_text(text)

    def option(self, label):
        button = self.page.locator("#panel-menu button", has_text=label).first
        if not button.is_visible():
            self.page.locator("#panel-menu details", has=self.page.locator("button", has_text=label)).locator(
                "summary"
            ).click()
        button.click()
        self.settled()

    def settled(self):
        expect(self.page.locator("#draft:not([aria-busy]) header")).to_be_visible()

    def pick(self, label):
        self.page.locator("#draft label", has_text=label).first.click()
        self.settled()

    def click_map(self, x, y):
        """At a point given in squares."""
        board = self.page.locator("#map")
        scale = board.bounding_box()["width"] / board.locator("svg").first.evaluate("svg => svg.viewBox.baseVal.width")
        board.click(position={"x": x * scale, "y": y * scale})
        self.settled()

    def commit(self):
        self.page.locator("#draft .primary").click()
        expect(self.page.locator("#draft header")).to_have_count(0)

    def place(self, name, x, y):
        self.option("Move a token")
        self.pick(name)
        self.click_map(x, y)
        self.commit()

    def unfold(self, selector):
        if self.page.locator(selector).get_attribute("open") is None:
            self.page.locator(f"{selector} > summary").click()

    def hand_over(self, name, how):
        self.unfold("#handovers")
        self.press(how, f"#handovers .order:has-text('{name}')")
        self.sees("The autopilot", "#feed")

    def follow(self, name):
        self.page.get_by_role("link", name=name, exact=True).first.click()

    def fits_the_screen(self):
        return self.page.evaluate("document.documentElement.scrollWidth <= innerWidth")
