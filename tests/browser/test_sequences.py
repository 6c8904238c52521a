"""Whatever a visitor did on the way, the screen is the one that a fresh tab would show."""

import random
from urllib.parse import urlsplit

import numpy as np
import pytest
from playwright.sync_api import expect

from benchmarks.upload import upload

SCREEN = """() => [...document.querySelectorAll('.gbviz :is(.headline, .panel, .control)')].map(
    (part) => part.querySelector('.figure')?.ariaLabel ??
        part.querySelector('input[type=text], select')?.value ?? part.innerText
)"""


def table(seed, *names):
    x = np.random.default_rng(seed).uniform(1, 9, (60, 3)).round(2)
    rows = (f"{a},{b},{c},{'Yes' if a + b > 10 else 'No'}\n" for a, b, c in x)
    return (",".join(names) + "\n" + "".join(rows)).encode()


TABLES = {
    "ponds.csv": table(0, "depth", "shade", "frogs", "dry"),
    "shops.csv": table(1, "rent", "staff", "sales", "open"),
}


class Walker:
    """Each step waits for its own result, as a person would."""

    def __init__(self, visitor, rng):
        self.visitor, self.page, self.rng = visitor, visitor.page, rng
        self.file = self.target = None

    def settle(self):
        self.page.wait_for_timeout(250)
        app = self.page.get_by_test_id("stApp")
        expect(app).to_have_attribute("data-test-script-state", "notRunning")
        expect(self.page.locator(".gbviz:not([aria-busy=true]) .panel").first).to_be_visible()

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True)

    def go_to(self, title):
        if self.page.locator(".gbviz h1").inner_text() != title:
            self.page.locator(".st-key-navigation").get_by_role("link", name=title).click()
            expect(self.page.locator(".gbviz h1")).to_have_text(title)
        if title == "Your data" and self.button("Back to your table").count():
            self.button("Back to your table").click()
        self.settle()

    def open_and_close_a_box(self):
        self.go_to("Your data")
        box = self.button(self.rng.choice(["Task and features", "Split", "Reading"]))
        for state in ("true", "false"):
            box.click()
            expect(box).to_have_attribute("aria-expanded", state)

    def upload(self, file=None):
        self.go_to("Your data")
        self.file = file or self.rng.choice([name for name in TABLES if name != self.file])
        self.target = None
        upload(self.page, self.file, TABLES[self.file])
        expect(self.visitor.panel("steps")).to_contain_text(self.file)

    def change_target(self, target=None):
        if not self.file:
            self.upload()
        self.go_to("Your data")
        self.target = target or self.rng.choice(TABLES[self.file].decode().split(",")[:3])
        self.page.get_by_role("combobox", name="Target").click()
        self.page.get_by_role("option", name=self.target, exact=True).click()

    def on_boosting(self):
        self.go_to("Boosting")
        if self.visitor.panel("refusal").count():
            self.button("Back to the defaults").click()
            self.settle()

    def play(self):
        self.on_boosting()
        self.button("Play").click()
        self.page.wait_for_timeout(700)
        if self.button("Pause").count():
            self.button("Pause").click()

    def pin(self):
        self.on_boosting()
        self.button("Pin this run").or_(self.button("Unpin")).click()
        self.settle()
        self.visitor.type("Learning rate", self.rng.choice([0.3, 0.5, 0.7]))

    def change_data(self):
        self.on_boosting()
        options = ["steps", "moons", "wine", *(["upload"] * 3 if self.file else [])]
        self.page.get_by_label("Data", exact=True).select_option(self.rng.choice(options))

    def go_back(self):
        if self.page.evaluate("navigation.canGoBack"):
            self.page.go_back()

    def reload(self):
        self.page.reload()
        self.settle()
        self.go_to("Your data")
        if not self.button("Forget my table").count():
            self.file = self.target = None

    def follow(self, address):
        """Open a link without leaving the session."""
        self.page.evaluate(
            "url => (history.pushState({}, '', url), dispatchEvent(new PopStateEvent('popstate')))",
            address,
        )


STEPS = ("open_and_close_a_box", "upload", "change_target", "play", "pin", "change_data", "go_back")


@pytest.mark.parametrize("seed", range(2))
def test_a_random_walk_ends_on_the_screen_of_a_fresh_tab(visit, seed):
    rng = random.Random(seed)
    walker, steps = Walker(visit("/your-data"), rng), rng.sample(STEPS * 2, 2 * len(STEPS))
    steps.insert(rng.randrange(6), "reload")
    for step in steps:
        getattr(walker, step)()
        walker.settle()

    fresh = Walker(visit("/your-data"), rng)
    if walker.file:
        fresh.upload(walker.file)
    if walker.target:
        fresh.change_target(walker.target)
    for title in (None, "Your data", "Boosting"):
        if title:
            walker.go_to(title)
        fresh.settle()
        fresh.follow(urlsplit(walker.page.url)._replace(scheme="", netloc="").geturl())

        def is_the_same():
            assert walker.page.evaluate(SCREEN) == fresh.page.evaluate(SCREEN), steps

        walker.visitor.until(is_the_same)


def test_after_play_the_cursor_follows_trees_and_steps_one_tree_at_a_time(visit):
    visitor = visit("/?n_estimators=2")
    visitor.page.get_by_role("button", name="Play").click()
    visitor.until(lambda: visitor.link.get("stage") == "2")
    visitor.page.wait_for_timeout(300)
    visitor.type("Trees", 900)
    expect(visitor.panel("fit")).to_contain_text("after 900 trees")
    visitor.page.get_by_role("button", name="Step back").click()
    expect(visitor.panel("fit")).to_contain_text("after 899 trees")


def test_a_double_click_on_show_me_stays_on_the_explanation(visit):
    visitor = visit("/?scene=small-steps")
    explained = visitor.page.locator('[data-card="small-steps explained"]')
    visitor.page.locator(".card header nav > :last-child").hover()
    for count in (1, 2):
        visitor.page.mouse.down(click_count=count)
        visitor.page.mouse.up(click_count=count)
        expect(explained).to_be_visible()
    visitor.page.wait_for_timeout(400)
    assert visitor.link["scene"] == "small-steps"
