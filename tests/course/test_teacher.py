"""A teacher's own course: its tables, its steps, and its mistakes."""

import shutil
import subprocess
import sys
import tomllib

import pytest
from sklearn.ensemble import GradientBoostingRegressor
from sklearn.metrics import mean_squared_error

from benchmarks.harness import ROOT
from gbviz import pages
from gbviz.course.chapters import BUILT_IN
from gbviz.course.teacher import read_course, step_to_paste
from gbviz.data.course_folder import VARIABLE, CourseError, course_folder
from gbviz.language.numbers import short
from gbviz.views.shared.travel import carried
from tests import boards
from tests.boards import Drawn

EXAMPLE = ROOT / "examples" / "course"
STEP = '[[step]]\ntitle = "T"\nquestion = "Q"\n'
FLATS = '[data.flats]\nfile = "flats.csv"\ntarget = "price"\n'


@pytest.fixture
def serve(monkeypatch, tmp_path):
    """Start the pages afresh on a course.toml, by default the example's."""

    def start(toml=None):
        folder = shutil.copytree(EXAMPLE, tmp_path / "course")
        if toml is not None:
            (folder / "course.toml").write_text(toml, "utf-8-sig")
        monkeypatch.setenv(VARIABLE, str(folder))
        course_folder.cache_clear()
        course = read_course(course_folder(), pages._views(BUILT_IN))
        monkeypatch.setattr(pages, "SERVED", course if course.order else BUILT_IN)
        for module in (pages, boards):
            monkeypatch.setattr(module, "VIEWS", pages._views(BUILT_IN, course))
        pages.check_course()
        return course

    yield start
    course_folder.cache_clear()


def test_the_example_asks_and_quotes_the_error_that_scikit_learn_gets(serve):
    course = serve()
    asked = Drawn(f"/?scene={course.order[1]}")
    answered = asked.press("Better")
    (X, y), (X_val, y_val) = asked.dataset.train, asked.dataset.held_out
    model = GradientBoostingRegressor(n_estimators=200, max_depth=2, random_state=0).fit(X, y)
    error, card = answered.study.fit.errors[1], answered.frame.card.html.striptags()
    assert (len(y), len(y_val)) == (160, 80) and error < asked.study.fit.errors[1]
    assert error == pytest.approx(mean_squared_error(y_val, model.predict(X_val)), rel=0.03)
    assert "You were right" in card and f"is now {short(error)}." in card and "2 of 4" in card
    sheet, key = (
        answered.board.file(f"course-{name}.html").decode() for name in ("worksheet", "key")
    )
    assert "☐ Better" in sheet and "☑ Better" in key and "leaf value γ" in sheet


@pytest.mark.parametrize("path", ["", "ensembles", "ridge-lasso", "xgboost", "your-data"])
def test_a_teacher_s_table_opens_on_every_page_and_saved_scenes_still_open(serve, path):
    serve()
    drawn = Drawn(f"/{path}?data=flats").validate()
    assert not drawn.problems and "refusal" not in drawn.panels
    assert drawn.dataset.target_name == "price" and Drawn("/?scene=xor").frame.card


def test_a_teacher_s_text_stays_text_and_links_may_come_from_any_host(serve):
    text = "<img src=x onerror=alert(1)> {0.__class__} $x$"
    step = "[[step]]\n" + "".join(f'{key} = "{text}"\n' for key in ("title", "question", "lesson"))
    step += f'choices = ["{text}"]\n'
    course = serve(step + 'before = "https://example.org/class/xgboost?gamma=2&lang=vi"')
    asked = Drawn(f"/xgboost?scene={course.order[0]}")
    assert asked.settings.gamma == 2 and asked.settings.lang is None
    for page in (asked.sent, asked.press("&lt;img").sent, asked.board.file("course-key.html")):
        assert b"<img" not in page and b"&lt;img" in page


def test_the_step_that_share_offers_opens_the_same_screen(serve):
    shared = Drawn("/?scene=small-steps&explain=1&max_depth=4&present=1")
    step = tomllib.loads(step_to_paste("", shared.settings))["step"][0]
    course = serve(STEP + f'before = "{step["before"]}"')
    assert Drawn(f"/?scene={course.order[0]}").study.fit.errors == shared.study.fit.errors


def test_a_teachers_table_is_treated_as_an_upload_is(serve):
    serve()
    xgboost, tuned = pages.VIEWS["xgboost"], Drawn("/?data=flats&max_depth=2").settings
    defaults = xgboost.read({"data": "upload"})[0].pick("gamma", "max_depth", "n_estimators")
    drawn = Drawn("/xgboost?data=flats")
    assert drawn.settings.pick(*defaults) == defaults and drawn.study.fit.position == 100
    assert carried(tuned, xgboost, {"data": "flats"})["max_depth"] == "2"
    assert carried(tuned, xgboost, {"data": "upload"}) == {"data": "upload"}


@pytest.mark.parametrize(
    ("toml", "message"),
    [
        ("title = ", "not TOML"),
        (STEP, "Step 1 .“T”. needs “before”"),
        (STEP + 'before = "/"\nlessons = ""', "Step 1: “lessons” is not one of"),
        (STEP + 'before = "/?max_depth=deep"', "Step 1 .*before: max_depth must be .*“deep”.$"),
        (STEP + 'before = "/nowhere"', "no page “nowhere”"),
        (STEP + 'before = "/?data=upload"', "needs an upload"),
        (STEP + 'before = "/"\nafter = "/xgboost"', "the same page"),
        (STEP + 'before = "/"\nchoices = ["a"]\nanswer = "b"', r"one of \[.a.\], not “b”"),
        (STEP + 'before = "/"\nlesson = "{error}"', "{error} is not one of"),
        (STEP + 'before = "/xgboost?data=circle&base_score=3"', "Step 1 .*between 0 and 1"),
        ('[[step]]\nscene = "xor"\n[[step]]\nscene = "none"', "Step 2: “scene”"),
        (FLATS.replace("flats.csv", "../secret.csv"), "outside the course's folder"),
        (FLATS.replace("flats.csv", "lost.csv"), "“lost.csv” cannot be read"),
        (FLATS.replace("price", "cost"), "no column “cost”"),
        (FLATS.replace("data.flats", "data.sine"), "not built in"),
        (FLATS + "train = -3", "“train” is"),
        (FLATS.replace("price", "district") + "log_target = true", "have no logarithm"),
    ],
)
def test_a_mistake_is_reported_with_its_place_and_cause(serve, toml, message):
    with pytest.raises(CourseError, match=message):
        serve(toml)


@pytest.mark.slow
def test_a_link_to_a_file_outside_the_folder_is_not_followed(tmp_path):
    folder = shutil.copytree(EXAMPLE, tmp_path / "course")
    (folder / "flats.csv").rename(tmp_path / "private.csv")
    (folder / "flats.csv").symlink_to(tmp_path / "private.csv")
    command = [sys.executable, "-c", "from gbviz.cli import main; main()", "--course", folder]
    ended = subprocess.run(command, cwd=ROOT, capture_output=True, text=True)
    assert ended.returncode == 1 and "Traceback" not in ended.stderr
    assert "course.toml has a mistake. [data.flats]: “flats.csv” lies outside" in ended.stderr
