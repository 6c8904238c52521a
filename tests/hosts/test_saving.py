"""A board as one file, and as an animated picture."""

import gzip
import re
from base64 import b64decode
from io import BytesIO

import numpy as np
import orjson
import pandas as pd
import pytest
from PIL import Image

import gbviz
from gbviz.charts import palette
from gbviz.export.single_file.offer import OWN_ROWS
from gbviz.pages import LISTED
from tests.boards import Drawn
from tests.tables import own


def contents(html):
    given = orjson.loads(re.search(r'id="given">(.*?)</script>', html)[1])
    return orjson.loads(gzip.decompress(b64decode(given["contents"])))


@pytest.mark.parametrize("path", LISTED)
def test_every_page_offers_a_small_file_with_nothing_dead_in_it(path):
    file = Drawn(f"/{path}?tab=export").board.file(f"{path or 'boosting'}.html")
    stored = contents(file.decode())
    (board,) = stored["boards"].values()
    assert len(file) < 3_000_000 and not board["controls"]
    ticks = board["cursor"]["ticks"] if board["cursor"] else [None]
    assert [frame["position"] for frame in board["frames"]] == ticks
    panels = [panel for frame in board["frames"] for panel in frame["panels"] + frame["tabPanels"]]
    assert {panel["kind"] for panel in panels} <= {"chart", "note"}
    assert not re.search(r'data-set|href=.{1,2}\./|"sets"|"appends"', orjson.dumps(stored).decode())
    assert not [panel["title"] for panel in panels if re.search("(?i)click|pick ", panel["title"])]


def test_the_chosen_slider_keeps_its_value_among_its_stops():
    file = Drawn("/?tab=export&file_slider=n_estimators&n_estimators=7").board.file("boosting.html")
    stored = contents(file.decode())
    assert stored["first"] == "7" and len(stored["boards"]) > 10 and len(file) < 4_000_000
    for trees, board in stored["boards"].items():
        assert board["cursor"]["value"] == board["controls"][0]["value"] == trees


def test_own_rows_are_announced_and_their_names_stay_text(tmp_path):
    frame = pd.DataFrame({"</script><b>$x_$": np.arange(30.0), "y": np.arange(30.0) ** 2})
    table = own(frame.to_csv(index=False).encode())
    for link, holds in {
        "/?data=upload&": True,
        "/your-data?data=upload&": True,
        "/?": False,
    }.items():
        assert (Drawn(f"{link}tab=export", table).control("file_slider").note == OWN_ROWS) == holds
    board = gbviz.show(gbviz.fit_gradient_boosting(frame.iloc[:, :1], frame["y"], n_estimators=1))
    with pytest.warns(UserWarning, match="rows of your table"):
        html = board.save(tmp_path / "own.html").read_text("utf-8")
        assert Image.open(board.save(tmp_path / "own.gif")).n_frames == 2
    assert html.count("</script>") == 2 and "<b>$x" not in str(contents(html))


def test_a_file_that_cannot_be_made_is_not_begun(tmp_path):
    board = gbviz.show("/")
    with pytest.raises(ValueError, match=r"learning_rate, max_depth.*not 'rate'"):
        board.save(tmp_path / "a.html", slider="rate")
    with pytest.raises(ValueError, match=r"\.html or \.gif"):
        board.save(tmp_path / "a.png")
    assert not list(tmp_path.iterdir())


def test_the_picture_shows_the_model_growing():
    picture = Image.open(
        BytesIO(Drawn("/?tab=export&n_estimators=2&learning_rate=0.5").board.file("boosting.gif"))
    )
    model, heights = np.frombuffer(bytes.fromhex(palette.MODEL[1:]), np.uint8), []
    for stage in range(picture.n_frames):
        picture.seek(stage)
        left = np.asarray(picture.convert("RGB"), int)[80:, :400]
        heights.append(np.ptp(np.nonzero((np.abs(left - model) < 16).all(axis=2))[0]))
    assert len(heights) == 3 and heights[0] < 5 < heights[1] < heights[2]


@pytest.mark.parametrize("link", ["/ensembles?n_estimators=1", "/xgboost?n_estimators=1"])
def test_other_pages_are_animated_too(link, tmp_path):
    assert Image.open(gbviz.show(link).save(tmp_path / "run.gif")).n_frames == 2
