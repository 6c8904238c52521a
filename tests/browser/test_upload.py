"""Bringing a table, as a student does; and that it stays with that student."""

import re

import numpy as np
import pandas as pd
import pytest
from anyio.from_thread import start_blocking_portal
from playwright.sync_api import expect
from sklearn.ensemble import GradientBoostingRegressor
from starlette.datastructures import Headers
from starlette.formparsers import MultiPartParser

from benchmarks.upload import upload
from gbviz.hosts.streamlit.compat import keep_private
from tests.tables import homework, own, saved

SECRET = "salary_of_staff"
MARKED = f"{SECRET},age,score,train\n" + "".join(
    f"{7310 + i * 37 % 101},{20 + i % 9},{i * 37 % 101 + i % 3}.5,{i % 4 > 0}\n" for i in range(60)
)


def press(visitor, name):
    visitor.page.get_by_role("button", name=name).first.click()


def pick(visitor, label, option):
    visitor.page.get_by_role("combobox", name=label).click()
    visitor.page.get_by_role("option", name=option, exact=True).click()


def shows(visitor, text, panel="steps"):
    expect(visitor.panel(panel)).to_contain_text(text)


@pytest.fixture
def owner(visit):
    visitor = visit("/your-data")
    upload(visitor.page, "staff.csv", MARKED.encode())
    shows(visitor, "staff.csv")
    return visitor


def test_a_table_with_a_split_column_reaches_the_lasso_and_survives_the_trip(owner):
    shows(owner, "Rows with “True” in “train” train")
    owner.page.locator(".st-key-other-pages").get_by_role("link", name="Ridge and lasso").click()
    expect(owner.page.locator(".gbviz h1")).to_have_text("Ridge and lasso")
    expect(owner.page.locator(".gbviz .rail")).to_contain_text("staff.csv")
    owner.page.locator(".st-key-navigation").get_by_role("link", name="Your data").click()
    shows(owner, "staff.csv")
    pick(owner, "Target", "age")
    shows(owner, "The target is “age”")


def test_back_shows_the_sample_and_keeps_the_table(owner):
    owner.type("Depth", 2)  # once this is answered, the upload's own rerun is over
    owner.until(lambda: "max_depth" in owner.link)
    owner.page.go_back()
    owner.until(lambda: owner.link == {"data": "upload"})
    owner.page.go_back()
    shows(owner, "sample-flats.csv")
    press(owner, "Back to your table")
    shows(owner, "staff.csv")


def test_a_failed_upload_keeps_the_previous_table(owner):
    upload(owner.page, "<b>broken.csv", b"a,b\n1,2\n3,4,5\n6,7\n")
    problem = owner.page.locator(".st-key-upload-problem")
    expect(problem).to_contain_text("<b>broken.csv: Line 3 has 3 cells")
    shows(owner, SECRET, "table")
    press(owner, "Undo")
    expect(problem).to_have_count(0)
    press(owner, "Forget my table")
    shows(owner, "sample-flats.csv")
    owner.until(lambda: owner.link == {})


def test_pasted_cells_and_a_switch_of_the_decimal_mark(visit):
    visitor = visit("/your-data")
    press(visitor, "Upload or paste a table")
    visitor.page.get_by_label("Or paste cells").fill(saved("thousands.csv").decode())
    press(visitor, "Use these cells")
    shows(visitor, "“1.500” was read as 1500")
    press(visitor, "Reading")
    pick(visitor, "Decimal mark", "1,234.5")
    shows(visitor, "3.125", "table")


def glance(visitor, box):
    press(visitor, box)
    expect(visitor.page.get_by_test_id("stPopoverBody")).to_be_visible()
    visitor.page.keyboard.press("Escape")
    expect(visitor.page.get_by_test_id("stPopoverBody")).to_be_hidden()


def test_no_choice_outlives_its_table_or_its_target(owner):
    press(owner, "Reading")
    pick(owner, "Decimal mark", "1.234,5")
    shows(owner, "other decimal mark")
    owner.page.keyboard.press("Escape")
    for box in ("Task and features", "Split"):
        glance(owner, box)
    rows = "".join(f'{i * 7 % 31},"${283 + i * 3 % 40},000",{"NY"[i % 2]}\n' for i in range(40))
    upload(owner.page, "next.csv", f"size,cost,sold\n{rows}".encode())
    shows(owner, "next.csv")
    glance(owner, "Task and features")
    pick(owner, "Target", "size")
    shows(owner, "The target is “size”, a number")
    owner.type("Depth", 2)  # each message brings all widgets' values along
    owner.until(lambda: "max_depth" in owner.link)
    fresh = own(f"size,cost,sold\n{rows}", target="size")
    for remark in fresh.remarks:
        shows(owner, remark.text())
    expect(owner.panel("steps").locator("li")).to_have_count(len(fresh.remarks))


def test_one_click_decides_a_doubt_otherwise_and_leaves_the_link_alone(owner):
    upload(owner.page, "sums.csv", saved("summary-rows.csv"))
    shows(owner, "Rows: 24", "table")
    owner.panel("steps").locator(".warning").get_by_role("button", name="Put back").dblclick()
    shows(owner, "Rows: 29", "table")
    press(owner, "Reading")
    owner.page.get_by_label("Lines to leave out").fill("29, 30")
    owner.page.keyboard.press("Enter")
    shows(owner, "Rows: 27", "table")
    assert owner.link == {"data": "upload"}


def test_a_doubt_that_makes_a_table_unusable_is_shown_with_its_way_out(owner):
    upload(owner.page, "units.csv", saved("mixed-units.csv"))
    doubt = owner.page.locator("[class*=st-key-upload-doubt]").filter(has_text="“triệu”")
    doubt.get_by_role("button", name="Read as numbers").click()
    shows(owner, "The target is “giá”")


def test_no_page_asks_for_a_table_that_was_forgotten_or_never_uploaded(owner):
    def go(name):
        owner.page.locator(".st-key-navigation").get_by_role("link", name=name).click()
        expect(owner.page.locator(".gbviz h1")).to_have_text(name)

    owner.page.locator(".st-key-other-pages").get_by_role("link", name="Ridge and lasso").click()
    expect(owner.page.locator(".gbviz .rail")).to_contain_text("staff.csv")
    go("Your data")
    press(owner, "Forget my table")
    shows(owner, "sample-flats.csv")
    pick(owner, "Target", "garden")
    shows(owner, "The target is “garden”")
    go("Ridge and lasso")
    assert owner.link == {}
    go("Your data")
    owner.page.reload()
    shows(owner, "The target is “garden”")


def test_a_second_file_is_the_test_set(owner):
    press(owner, "Split")
    owner.page.get_by_text("A second file is the test set").click()
    expect(owner.page.locator(".st-key-upload-problem")).to_contain_text("Upload the second file")
    content = "".join(MARKED.splitlines(keepends=True)[:8]).encode()
    second = {"name": "test.csv", "mimeType": "text/csv", "buffer": content}
    owner.page.locator("input[type=file]").set_input_files(second)
    shows(owner, "validation (7)", "errors")


def test_another_visitor_cannot_reach_the_table_by_link_or_by_the_frames_route(owner, visit):
    owner.type("Depth", 2)
    owner.page.get_by_label("Effect of", exact=True).select_option(label="age")
    shows(owner, "Partial dependence on age", "dependence")
    assert owner.link == {"data": "upload", "max_depth": "2", "feature": "1"}
    assert not [url for url in owner.requests if SECRET in url or "staff" in url]

    other = visit(owner.page.url.removeprefix(owner.url))
    shows(other, "a link cannot carry", "refusal")
    assert SECRET not in other.page.content() and "staff.csv" not in other.page.content()
    for visitor in (owner, other):  # not even the owner's cookies open it
        for page in ("your-data", "", "ensembles", "ridge-lasso", "xgboost"):
            for batch in ("", "&_batch=0"):
                address = f"{owner.url}/api/frames?_page={page}&data=upload{batch}"
                reply = visitor.page.request.get(address)
                assert (reply.status, reply.body()) == (204, b"")
        sample = visitor.page.request.get(f"{owner.url}/api/frames?_page=your-data&max_depth=2")
        assert "sample-flats.csv" in sample.text() and SECRET not in sample.text()


def test_two_visitors_on_one_link_each_see_their_own_table(owner, visit):
    other = visit("/your-data")
    upload(other.page, "staff.csv", MARKED.replace(SECRET, "rent").replace(".5", "0").encode())
    shows(other, "staff.csv")
    shows(other, "rent", "table")
    assert other.link == owner.link and SECRET not in other.page.content()
    before = owner.panel("errors").inner_text(), other.panel("errors").inner_text()
    assert before[0] != before[1]
    owner.type("Depth", 2)
    owner.until(lambda: owner.panel("errors").inner_text() not in before)
    shows(owner, SECRET, "table")


def test_a_file_over_the_limit_is_told_the_limit_and_the_next_one_is_taken(owner, tmp_path):
    warning = owner.page.get_by_role("alert").filter(has_text="at most 25 MB: remove some rows")
    press(owner, "Upload or paste a table")
    expect(owner.page.get_by_role("button", name="Choose a file")).to_be_visible()
    expect(owner.page.get_by_text("per file")).to_be_hidden()
    expect(warning).to_be_hidden()
    (huge := tmp_path / "huge.csv").write_bytes(b"1,2\n" * 7_000_000)
    owner.page.locator("input[type=file]").set_input_files(huge)
    expect(warning).to_be_visible()
    shows(owner, "staff.csv")
    upload(owner.page, "next.csv", MARKED.encode())
    shows(owner, "next.csv")


def test_a_large_upload_is_not_moved_to_a_temporary_file():
    async def body():
        yield b'--x\r\nContent-Disposition: form-data; name="f"; filename="f.csv"\r\n\r\n'
        yield b"1,2\n" * 2**20 + b"\r\n--x--\r\n"

    keep_private()
    headers = Headers({"content-type": "multipart/form-data; boundary=x"})
    with start_blocking_portal() as portal:  # Playwright has this thread's event loop
        received = portal.call(MultiPartParser(headers, body()).parse)["f"]
    assert received.size == 2**22 and received.file.name is None  # a file on disk has a descriptor


def test_from_two_files_to_predictions_with_settings_that_travel(visit):
    (train, test), visitor = homework(), visit("/your-data")
    page = visitor.page
    upload(page, "train.csv", train.to_csv(index=False).encode())
    shows(visitor, "train.csv")
    press(visitor, "Rows to predict")
    file = {"name": "test.csv", "mimeType": "text/csv", "buffer": test.to_csv(index=False).encode()}
    page.locator(".st-key-uploader-new-file input").set_input_files(file)
    shows(visitor, "no column for “new”", "predictions")
    page.locator(".st-key-other-pages").get_by_role("link", name="Boosting", exact=True).click()
    expect(page.locator(".gbviz h1")).to_contain_text("oosting")
    visitor.type("Depth", 1)
    visitor.until(lambda: "max_depth" in visitor.link)
    back = page.locator(".st-key-navigation").get_by_role("link", name="Your data")
    expect(back).to_have_attribute("href", re.compile("max_depth=1"))
    back.click()
    page.get_by_label("Model", exact=True).select_option("boosting")
    shows(visitor, "Gradient boosting (learning_rate = 0.1, max_depth = 1", "predictions")
    with page.expect_download() as started:
        press(visitor, "Predictions (CSV)")
    assert started.value.suggested_filename == "predictions.csv"
    ours = pd.read_csv(started.value.path(), dtype={"id": str})
    X, X_new = (np.column_stack([f.area, *(f.town == t for t in "abc")]) for f in (train, test))
    theirs = GradientBoostingRegressor(max_depth=1).fit(X, train.price)
    assert list(ours.id) == list(test.id)
    np.testing.assert_allclose(ours.price, theirs.predict(X_new))
