"""The By hand page in a real browser."""

import re

from playwright.sync_api import expect


def button(visitor, name):
    return visitor.page.get_by_role("button", name=name, exact=True)


def cell(visitor, row, column):
    return visitor.page.get_by_label(f"Row {row}, column {column}", exact=True)


def next_until(visitor, heading):
    headline = visitor.page.locator(".headline")
    while heading not in (before := headline.inner_text()):
        button(visitor, "Next").click()
        expect(headline).not_to_have_text(before)


def newest_column(visitor):
    return visitor.panel("table").locator(".new")


def results(visitor):
    return visitor.panel("formula").locator("b")


def paste(visitor, box, text):
    visitor.context.grant_permissions(["clipboard-read", "clipboard-write"])
    visitor.page.evaluate("text => navigator.clipboard.writeText(text)", text)
    box.press("ControlOrMeta+v")


def test_six_houses_appear_to_the_digits_given(visit):
    visitor = visit("/by-hand")
    expect(results(visitor)).to_have_text(["188.33"])
    expect(button(visitor, "Back")).to_be_disabled()
    assert (visitor.value("Depth"), visitor.value("Learning rate")) == (3, 0.5)
    for part in (button(visitor, "Next"), visitor.panel("table"), visitor.panel("formula")):
        expect(part).to_be_in_viewport(ratio=1)
    next_until(visitor, "Leaf values")
    expect(results(visitor)).to_have_text(["-48.33", "1.67", "31.67", "61.67"])
    leaves = ["-48.33 A", "1.67 B", "61.67 D", "-48.33 A", "1.67 B", "31.67 C"]
    expect(newest_column(visitor)).to_have_text(["γ₁", *leaves])
    next_until(visitor, "Mean squared error")
    expect(results(visitor)).to_have_text(["1647.22", "461.81"])
    button(visitor, "Back").click()
    expect(newest_column(visitor).first).to_have_text("F₁")
    visitor.until(lambda: visitor.link == {"step": "8"})


def test_six_people_appear_to_the_digits_given(visit):
    visitor = visit("/by-hand?step=4")
    visitor.page.get_by_label("Example", exact=True).select_option("people")
    expect(results(visitor)).to_have_text(["0.693147"])
    assert (visitor.value("Depth"), visitor.value("Learning rate")) == (2, 0.1)
    next_until(visitor, "Probability")
    expect(results(visitor)).to_have_text(["0.666667"])
    next_until(visitor, "Leaf values")
    expect(results(visitor)).to_have_text(["1.5", "-0.75", "-3"])
    expect(visitor.panel("tree")).to_contain_text(re.compile("likes red ≤ 0.5.*sleep hours ≤ 32"))
    next_until(visitor, "Update")
    expect(newest_column(visitor)).to_have_text(
        ["F₁", "0.393147", *["0.618147"] * 2, *["0.843147"] * 3]
    )
    next_until(visitor, "Probability")
    expect(newest_column(visitor)).to_have_text(
        ["p₁", "0.597040", *["0.649797"] * 2, *["0.699128"] * 3]
    )


def test_on_a_phone_each_new_column_comes_into_view(visit):
    visitor = visit("/by-hand?data=people&step=8", viewport={"width": 390, "height": 844})
    next_until(visitor, "Update")
    expect(newest_column(visitor).first).to_be_in_viewport(ratio=0.9)


def test_a_faulty_edit_stays_through_a_refresh_and_the_browsers_back_undoes_it(visit):
    visitor = visit("/by-hand")
    cell(visitor, 1, 3).fill("210,6")
    visitor.page.keyboard.press("Enter")
    visitor.page.keyboard.type("ab")  # the answer to the first edit must not disturb the second
    expect(results(visitor)).to_have_text(["198.43"])
    visitor.page.keyboard.type("c\n")
    expect(visitor.panel("faults")).to_contain_text("Row 2: “price” needs a number")
    expect(button(visitor, "Download the worked solution")).to_have_count(0)
    visitor.page.reload()
    expect(cell(visitor, 2, 3)).to_have_value("abc")
    expect(cell(visitor, 2, 3)).to_have_attribute("aria-invalid", "true")
    visitor.page.go_back()
    expect(cell(visitor, 2, 3)).to_have_value("200")
    expect(results(visitor)).to_have_text(["198.43"])
    button(visitor, "Restore the table").click()
    expect(cell(visitor, 1, 3)).to_have_value("150")


def test_rows_and_columns_are_added_removed_and_renamed(visit):
    visitor = visit("/by-hand")
    button(visitor, "Add a row").click()
    for text in ("120", "1", "340"):
        visitor.page.keyboard.type(text)
        visitor.page.keyboard.press("Tab")
    expect(results(visitor)).to_have_text(["210"])
    visitor.page.get_by_label("Name of column 2").click()  # which reveals its button
    for name in ("Remove column 2", "Remove row 1", "Remove row 1", "Add a column"):
        button(visitor, name).click()
    visitor.page.keyboard.type("age_%~\n1\n2\n3\n4\n5\n")
    cells = "area_age%5F%25%7E_price~100_1_250~60_2_130~80_3_180~100_4_220~120_5_340"
    visitor.until(lambda: visitor.link == {"cells": cells})
    expect(visitor.page.get_by_label("Name of column 2")).to_have_value("age_%~")
    expect(results(visitor)).to_have_text(["224"])


def test_a_table_is_typed_by_keyboard_alone_and_outlives_another_example(visit):
    visitor = visit("/by-hand?cells=x_y~1_2~3_4")
    keys, first = visitor.page.keyboard, visitor.page.get_by_label("Name of column 1")
    for _stop in range(60):
        keys.press("Tab")
        if first.evaluate("box => box.matches(':focus')"):
            break

    def enter(*texts):
        for text in texts:
            keys.type(text)
            keys.press("Tab")

    enter("has a link", "kind of mail", "Yes", "Spam", "No", "Not spam")
    for row in (("yes", "spam"), ("oops", "oops"), ("no", "Not spam")):
        keys.press("Enter")  # on "Add a row"
        enter(*row)
    for key in ("Shift+Tab", "Shift+Tab", "ArrowUp", "Home", "ArrowLeft", "Enter"):
        keys.press(key)  # to the × of the row with "oops"
    typed = {"cells": "has a link_kind of mail~Yes_Spam~No_Not spam~yes_spam~no_Not spam"}
    visitor.until(lambda: visitor.link == typed)
    expect(cell(visitor, 4, 1)).to_be_focused()
    expect(visitor.page.locator(".headline")).to_contain_text("log-odds of “Spam”")

    visitor.page.get_by_label("Example", exact=True).select_option("jump")
    expect(visitor.page.get_by_text("Your table was put aside.")).to_be_visible()
    button(visitor, "Bring it back").click()
    visitor.until(lambda: visitor.link == typed)
    expect(cell(visitor, 2, 2)).to_have_value("Not spam")


def test_pasted_text_becomes_the_table_and_too_much_is_refused(visit):
    visitor = visit("/by-hand")
    paste(visitor, cell(visitor, 3, 2), "size\tsold\r\n60\tNo\r\n2,5\tYes\r\n")
    visitor.until(lambda: visitor.link == {"cells": "size_sold~60_No~2.5_Yes"})
    paste(visitor, cell(visitor, 1, 1), "1\t2\n" * 500)
    expect(visitor.page.locator(".warning")).to_contain_text("at most 30 rows")
    expect(cell(visitor, 1, 1)).to_have_value("60")


def test_the_worked_solution_opens_without_the_server(visit):
    visitor = visit("/by-hand?data=people")
    visitor.type("Trees", 1)
    visitor.until(lambda: "n_estimators" in visitor.link)
    expect(visitor.page.locator(".gbviz")).to_have_attribute("aria-busy", "false")
    with visitor.page.expect_download() as download:
        button(visitor, "Download the worked solution").click()
    paper = visitor.context.new_page()
    paper.set_content(download.value.path().read_text("utf-8"))
    expect(paper.locator("section").last).to_contain_text(re.compile("after tree 1.*0.597040"))
    expect(paper.locator(".fraction").first).to_have_css("display", "inline-grid")
