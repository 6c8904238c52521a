"""Taking work away: pictures, tables, code, and the check against the library."""

import io
import subprocess
import sys
from xml.etree import ElementTree
from zipfile import ZipFile

import pandas as pd
import pytest
from PIL import Image, ImageColor
from playwright.sync_api import expect

from benchmarks.upload import upload
from gbviz.course.scenes import boosting
from gbviz.pages import LISTED
from tests.boards import Drawn
from tests.course.exports import mixed_table

PHONE = {"viewport": {"width": 390, "height": 844}, "has_touch": True}


def download(visitor, button):
    with visitor.page.expect_download() as started:
        button.click()
    return started.value.path().read_bytes()


def export(visitor, label):
    return download(visitor, visitor.page.get_by_role("button", name=label))


def picture(visitor, panel, kind):
    chart = visitor.panel(panel)
    chart.get_by_role("button", name="PNG / SVG").click()
    return download(visitor, chart.get_by_role("button", name=kind, exact=True))


def check(visitor):
    expect(visitor.panel("check")).to_contain_text("Compared with")
    return visitor.panel("check").inner_text()


@pytest.mark.parametrize("page", LISTED)
def test_each_page_is_checked_and_gives_its_tables(visit, page):
    visitor = visit(f"/{page}?tab=export")
    assert "Equal" in (report := check(visitor)) and "They differ" not in report
    expect(visitor.page.locator("[data-panel=script] pre")).to_contain_text("import numpy as np")
    buttons = visitor.page.get_by_role("button", name="(CSV)")
    expect(buttons).to_have_count(3 if page == "your-data" else 2)
    for button in buttons.all():
        assert len(pd.read_csv(io.BytesIO(download(visitor, button)))) > 1


@pytest.mark.parametrize(("scheme", "paper"), [("light", "#ffffff"), ("dark", "#12161f")])
def test_a_picture_shows_the_current_stage_on_the_pages_background(visit, scheme, paper):
    visitor = visit("/", color_scheme=scheme)
    visitor.type("Stage", 3)
    expect(visitor.panel("fit")).to_contain_text("after 3 trees")
    svg = ElementTree.fromstring(picture(visitor, "fit", "SVG"))
    assert "after 3 trees" in svg.findtext("{*}title") and "truth" in "".join(svg.itertext())
    points = [path for path in svg.findall(".//{*}path") if "point" in path.get("class", "")]
    assert len(points) >= len(Drawn("/").dataset.train.y)

    png = Image.open(io.BytesIO(picture(visitor, "fit", "PNG"))).convert("RGB")
    assert png.width == pytest.approx(3 * float(svg.get("width")), abs=3)
    assert png.getpixel((1, 1)) == ImageColor.getrgb(paper)
    assert png.crop((0, png.height // 3, *png.size)).getcolors(100) is None  # a chart has more


def test_a_change_reaches_the_promise_and_the_downloads(visit):
    visitor = visit("/?tab=export")
    check(visitor)
    visitor.type("Trees", 7)
    expect(visitor.panel("figures")).to_contain_text("At stage 7")
    expect(visitor.panel("figures")).not_to_contain_text("…")
    expect(visitor.page.locator("[data-panel=script] pre")).to_contain_text("n_estimators=7,")
    stages = pd.read_csv(io.BytesIO(export(visitor, "Stages (CSV)")))
    assert stages["stage"].tolist() == list(range(8))


def test_the_tab_opens_at_once_and_the_librarys_numbers_follow(visit):
    visitor = visit("/ensembles?seed=4417")
    visitor.page.evaluate("""() => {
        window.texts = [];
        const note = () => texts.push(document.querySelector('[data-panel=check]')?.textContent);
        new MutationObserver(note).observe(document.body, {subtree: true, childList: true});
    }""")
    visitor.page.get_by_text("Export", exact=True).click()
    assert "numbers follow" not in check(visitor)
    assert "numbers follow" in next(filter(None, visitor.page.evaluate("texts")))


def test_inside_a_scene_on_a_phone(visit):
    scene = boosting.SCENES[0]
    visitor = visit(f"/?scene={scene.name}&everything=1", **PHONE)
    visitor.page.get_by_text("Export", exact=True).click()
    assert "Equal" in check(visitor) and visitor.link["scene"] == scene.name
    difference = visitor.panel("check").locator("td").last.bounding_box()
    assert difference["x"] + difference["width"] <= PHONE["viewport"]["width"]
    stages = pd.read_csv(io.BytesIO(export(visitor, "Stages (CSV)")))
    assert stages["stage"].max() == Drawn(f"/?scene={scene.name}").settings.n_estimators


def test_the_script_of_an_upload_prints_the_screens_numbers(visit, tmp_path):
    visitor = visit("/your-data?tab=export")
    upload(visitor.page, "flats.csv", mixed_table())
    expect(visitor.page.locator("[data-panel=script] pre")).to_contain_text("town = Huế")
    ZipFile(io.BytesIO(export(visitor, "Script, notebook and data"))).extractall(tmp_path)
    command = [sys.executable, "your_data_example.py"]
    output = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, check=True)
    lasso = next(line for line in output.stdout.splitlines() if line.startswith("Lasso"))
    expect(visitor.panel("errors")).to_contain_text(f"{float(lasso.split()[-1]):.3g}")
    assert (tmp_path / "your_data_example.ipynb").exists()
