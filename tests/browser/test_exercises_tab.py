from playwright.sync_api import expect

from gbviz.course.chapters import EXERCISES


def press(visitor, label):
    visitor.page.get_by_role("button", name=label).click()


def test_a_slip_is_named_and_a_decimal_comma_is_accepted(visit):
    visitor, right = visit("/xgboost"), EXERCISES["gain"].problem(1).answer
    visitor.page.get_by_role("tab", name="Exercises").click()
    visitor.page.get_by_label("Exercise", exact=True).select_option("gain")
    expect(visitor.panel("exercise")).to_contain_text("What gain")
    box = visitor.page.get_by_label("Your answer", exact=True)
    for value, words in ((right / 2, "the paper's ½"), (right, "Solved")):
        box.fill(f"{value:.2f}".replace(".", ","))
        box.press("Enter")
        expect(visitor.panel("exercise reply")).to_contain_text(words)
    press(visitor, "Other numbers")
    expect(box).to_have_value("")
    visitor.until(lambda: visitor.link == {"tab": "exercises", "exercise": "gain", "variant": "2"})


def test_a_challenge_is_judged_while_its_slider_is_held(visit):
    visitor = visit("/?tab=exercises&exercise=xor")
    press(visitor, "Start the challenge")
    verdict = visitor.panel("exercise reply")
    expect(verdict).to_contain_text("Not yet")
    visitor.panel("again curves").scroll_into_view_if_needed()
    slider = visitor.page.locator('.in-tab input[type=range][aria-label="Depth"]')
    slider.hover()
    visitor.page.mouse.down()
    expect(verdict).to_contain_text("Solved")
    assert visitor.link["max_depth"] == "1"
    for part in (slider, verdict, visitor.panel("exercise"), visitor.panel("again curves")):
        expect(part).to_be_in_viewport(ratio=0.95)
    visitor.release()


def test_the_worksheet_and_its_key_stand_on_their_own(visit):
    visitor = visit("/xgboost?tab=exercises&variant=4")
    visitor.page.locator(".groups").get_by_text("For teachers").click()
    paper = visitor.context.new_page()
    for title in ("Worksheet", "Answer key"):
        with visitor.page.expect_download() as download:
            visitor.page.get_by_role("button", name=f"{title}, variant 4", exact=True).click()
        paper.set_content(download.value.path().read_text("utf-8"))
        expect(paper.locator("h1")).to_have_text(f"{title}, variant 4")
        expect(paper.locator("section")).to_have_count(8)
        expect(paper.locator("script, link, [src]")).to_have_count(0)
    expect(paper.locator(".fraction").first).to_have_css("display", "inline-grid")


def test_on_a_phone_an_answer_is_checked_by_a_button_and_judged_beneath_it(visit):
    visitor = visit("/?tab=exercises", viewport={"width": 360, "height": 640}, has_touch=True)
    box, verdict = (
        visitor.page.get_by_label("Your answer", exact=True),
        visitor.panel("exercise reply"),
    )
    box.fill("12345")
    visitor.page.get_by_role("button", name="Check", exact=True).tap()
    expect(verdict).to_contain_text("Not yet")
    expect(verdict.get_by_role("alert")).to_be_in_viewport(ratio=0.9)
    tops = [part.bounding_box()["y"] for part in (visitor.panel("exercise"), box, verdict)]
    assert tops == sorted(tops)
