"""The exported script and notebook are run, and must print what the Export tab promises."""

import ast
import contextlib
import io
import re
import subprocess
import sys
from urllib.parse import quote
from zipfile import ZipFile

import nbformat
import numpy as np
import pytest
import sklearn
from threadpoolctl import threadpool_limits

from gbviz.board.setting_kinds import join_cells
from gbviz.export.findings import Cause
from gbviz.language.numbers import short
from gbviz.pages import LISTED
from tests.course.exports import TABLES, exported, mixed_table, uploaded

pytestmark = pytest.mark.filterwarnings("ignore::sklearn.exceptions.ConvergenceWarning")

PACKAGES = {"itertools", "numpy", "sklearn", "xgboost"}
NUMBER = r"-?\d+(?:\.\d+)?(?:e[-+]\d+)?"


@pytest.fixture
def run(tmp_path, monkeypatch):
    """Runs both documents beside their data. Gives the output and the notebook's variables."""
    monkeypatch.chdir(tmp_path)

    def run_both(files):
        if not files.embeds_data:
            ZipFile(io.BytesIO(files.archive())).extractall()
        notebook = nbformat.reads(files.notebook(), nbformat.NO_CONVERT)
        nbformat.validate(notebook)
        code = [cell.source for cell in notebook.cells if cell.cell_type == "code"]
        script = ast.parse(files.script())
        assert ast.dump(script) == ast.dump(ast.parse("\n".join(code)))
        imports = [line for line in files.script().splitlines() if re.match("import|from", line)]
        assert {re.split(r"\W", line)[1] for line in imports} <= PACKAGES
        variables = {}
        with contextlib.redirect_stdout(io.StringIO()) as output, threadpool_limits(1):
            for source in code:
                exec(source, variables)
        return output.getvalue(), variables

    return run_both


def printed(output):
    """The lines of the form `label: numbers`."""
    lines = re.findall(rf"^([^:\n]+): ({NUMBER}(?:, {NUMBER})?)$", output, re.MULTILINE)
    return {label: [float(n) for n in numbers.split(", ")] for label, numbers in lines}


def all_printed(output):
    return [n for line in printed(output).values() for n in line]


def assert_prints_what_its_comments_promise(files, output, like_the_app=True):
    promised = re.findall(rf"# Prints ({NUMBER}(?:, {NUMBER})?)", files.script())
    numbers = [float(n) for line in promised for n in line.split(", ")]
    assert numbers and all_printed(output) == numbers
    if like_the_app:
        shown = [figure.shown for figure in files.screen.figures]
        assert numbers == pytest.approx(shown, rel=2e-5, abs=1e-9)


def assert_on_screen(text, *numbers, digits=3):
    for number in numbers:
        assert short(number, digits) in re.findall(NUMBER, text)


@pytest.mark.parametrize(
    "link",
    [
        "/?",
        "/?stage=0",
        "/?stage=0&loss=quantile&alpha=0.7&n_estimators=1&max_depth=1",
        "/?data=wine&stage=0&n_estimators=1&max_depth=1",
        "/xgboost?stage=0",
        "/xgboost?data=wine&stage=0&n_estimators=2",
        "/?stage=7&loss=huber&subsample=0.5",
        "/?loss=quantile&alpha=0.7&max_depth=1&n_estimators=3",
        "/?n_estimators=200&learning_rate=0.5&early_stopping_rounds=5",
        "/?data=exam&loss=exponential&max_depth=1",
        "/?data=blobs&max_depth=1&n_estimators=4&tree_class=2",
        "/xgboost?",
        "/xgboost?data=gaps&stage=20&reg_alpha=0.5&base_score=1",
        "/?data=rare&max_depth=1&scale_pos_weight=10",
        "/xgboost?data=rare&max_depth=1&scale_pos_weight=10&stage=9",
        "/xgboost?data=moons&stage=5",
        "/xgboost?data=wine&stage=9&tree_class=1",
    ],
)
def test_boosting_prints_the_headlines_errors(run, link):
    drawn, files = exported(link)
    output, _variables = run(files)
    assert_prints_what_its_comments_promise(files, output)
    numbers = printed(output)
    assert_on_screen(drawn.text(), *numbers["Training error"], *numbers["Validation error"])


@pytest.mark.parametrize("engine", ["gbviz", "library"])
def test_a_class_weight_reaches_the_trees_behind_the_filling_of_gaps(run, engine):
    with uploaded(mixed_table(), target="sold"):
        _drawn, files = exported(
            f"/?data=upload&max_depth=1&n_estimators=3&scale_pos_weight=4&engine={engine}"
        )
    assert_prints_what_its_comments_promise(files, run(files)[0])


SMALL = {"ridge-lasso": "penalty=ridge&cv=2", "by-hand": ""}
EVERY_DATA_SET = [
    f"/{path}?data={data}&{SMALL.get(path, 'n_estimators=3')}"
    for path, view in LISTED.items()
    for data in view.table["data"].options
    if data not in ("upload", "drawn")
]


@pytest.mark.slow
@pytest.mark.parametrize("link", EVERY_DATA_SET)
def test_the_script_prints_what_the_tab_says_that_it_will(run, link):
    drawn, files = exported(f"{link}&tab=export")
    cells = re.findall(rf" ({NUMBER}) ({NUMBER})(?= |$)", drawn.text("figures"))
    shown, promised = np.array(cells, float).T
    output, _variables = run(files)
    assert all_printed(output) == promised.tolist()
    assert_prints_what_its_comments_promise(files, output, like_the_app=False)
    causes = [found.causes for _trial, found in files.screen.checks.outcomes]
    assert (Cause.UNKNOWN,) not in causes
    if not np.allclose(shown, promised, rtol=1e-4, atol=1e-9):
        assert re.search("a tie in tree|other random rows", drawn.text("check"))
        assert re.search("# .*: (Equal up to a tie|The library draws)", files.script())


def test_the_script_names_versions_and_least_squares_needs_no_new_argument():
    assert 'pip install "scikit-learn>=1.6" "xgboost>=3.2"' in exported("/xgboost")[1].script()
    assert f"scikit-learn {sklearn.__version__}" in exported("/")[1].notebook()
    assert "LinearRegression()" in exported("/ridge-lasso?alpha=0")[1].script()


@pytest.mark.parametrize(
    ("data", "expected"),
    [
        ("houses&n_estimators=1", ["461.806", "-48.333333", "61.666667"]),
        ("people&n_estimators=1", ["-3.000000", "-0.750000", "0.59704", "0.69912"]),
        ("jump", ["gain=66.666"]),
        ("labels", ["0.71195"]),
    ],
)
def test_by_hand_prints_the_worked_examples(run, data, expected):
    _drawn, files = exported(f"/by-hand?data={data}")
    output, _variables = run(files)
    assert files.embeds_data
    assert_prints_what_its_comments_promise(files, output)
    assert [number for number in expected if number not in output] == []


@pytest.mark.parametrize(
    "query",
    ["data=sine&stage=12", "data=exam&stage=0&max_depth=2", "data=exam&n_estimators=8&max_depth=2"],
)
def test_ensembles_print_the_scoreboard(run, query):
    drawn, files = exported(f"/ensembles?{query}")
    output, variables = run(files)
    assert_prints_what_its_comments_promise(files, output)
    for _training, validation in printed(output).values():
        shown = f"{validation:.1%}" if "classes" in variables else short(validation)
        assert shown in drawn.text("scores")


@pytest.mark.slow
@pytest.mark.parametrize(
    "query",
    [
        "junk=3",
        "penalty=ridge&alpha=3&scoring=r2",
        "data=diabetes&penalty=elastic_net&l1_ratio=0.3&alpha=0.123&standardize=0&cv=2",
        "data=diabetes&alpha=0",
        "data=polynomial&alpha=0",
    ],
)
def test_linear_models_print_the_folds_mean_and_keep_the_test_score_sealed(run, query):
    drawn, files = exported(f"/ridge-lasso?{query}")
    output, variables = run(files)
    assert_prints_what_its_comments_promise(files, output)
    assert_on_screen(drawn.text("commit"), *np.abs(variables["folds"]))
    assert "Test" not in output


def test_a_committed_alpha_prints_the_reference_test_score_and_coefficients(run):
    output, variables = run(exported("/ridge-lasso?committed=0.2&alpha=0.2")[1])
    assert printed(output)["Test R²"] == pytest.approx([0.891], abs=5e-4)
    assert variables["model"][-1].coef_[:3] == pytest.approx([1.037, -0.408, 0], abs=5e-4)


@pytest.mark.parametrize("target", ["price", "sold"])
@pytest.mark.parametrize(
    "page",
    [
        "/?max_depth=1&n_estimators=8",
        "/xgboost?max_depth=2&stage=8",
        "/ensembles?max_depth=1&boosted_depth=1&n_estimators=5&max_features=4",
        "/your-data?max_depth=1&n_estimators=8",
    ],
)
def test_a_table_with_text_and_gaps(run, page, target):
    with uploaded(mixed_table(), target=target, features=("area", "town")):
        drawn, files = exported(f"{page}&data=upload")
        dataset = drawn.dataset
    output, variables = run(files)
    assert_prints_what_its_comments_promise(files, output)
    np.testing.assert_array_equal(variables["X_held_out"], dataset.held_out.X)
    assert np.isnan(variables["X_train"]).any() and "town = Huế" in variables["features"]


def test_your_data_prints_the_scores_tab_and_the_lasso_fills_gaps(run):
    with uploaded(mixed_table(), target="price", features=("area", "town")):
        drawn, files = exported("/your-data?data=upload&max_depth=1&tab=scores")
        _lasso_page, lasso = exported("/ridge-lasso?data=upload")
    scores = printed(run(files)[0])
    assert list(scores) == ["Constant", "Ridge", "Lasso", "Gradient boosting", "XGBoost"]
    assert_on_screen(drawn.text("scores"), *np.ravel(list(scores.values())), digits=4)
    assert_prints_what_its_comments_promise(lasso, run(lasso)[0])


@pytest.mark.parametrize("page", ["/?n_estimators=1", "/xgboost?", "/ridge-lasso?penalty=ridge"])
def test_odd_names_stay_text(run, page):
    with uploaded((TABLES / "odd-names.csv").read_bytes(), target="=1+1", task="regression"):
        _drawn, files = exported(f"{page}&data=upload")
    output, variables = run(files)
    assert variables["features"] == ["area [m2]", "<b>rooms</b>", 'a "quoted" $name$']
    shown = files.screen.figures[0].shown
    # XGBoost's defaults fit this table almost exactly, so what is left is float32's rounding.
    assert printed(output)["Training error"] == pytest.approx([shown], rel=2e-5, abs=1e-8)


@pytest.mark.parametrize("name", ['"]; 1/0; ["', "'''\"\"\"", "a\nb = 1/0", "back\\", "{1/0}"])
def test_no_name_or_label_becomes_code(run, name):
    rows = [[name, "y"], *([20240100 + day, name if day > 3 else "z"] for day in range(1, 7))]
    _output, variables = run(exported(f"/by-hand?cells={quote(join_cells(rows))}")[1])
    assert variables["features"] == [name] and name in variables["classes"]


def test_code_for_dates_says_that_float32_merges_them_and_its_advice_works(run):
    choices = {"target": "sold", "task": "regression", "features": ("day",)}
    with uploaded((TABLES / "dates.csv").read_bytes(), **choices):
        _drawn, files = exported("/?data=upload")
    assert all("float32" in text for text in (files.script(), files.notebook()))
    assert "float32" not in exported("/")[1].script()
    _output, variables = run(files)
    X, y = variables["X_train"] - variables["X_train"].min(), variables["y_train"]
    error = np.mean((variables["model"].fit(X, y).predict(X) - y) ** 2)
    assert error == pytest.approx(files.screen.models[0].curves.training[-1])


def test_the_unpacked_script_runs_on_its_own(tmp_path):
    _drawn, files = exported("/xgboost?stage=30")
    ZipFile(io.BytesIO(files.archive())).extractall(tmp_path)
    command = [sys.executable, "-E", "xgboost_example.py"]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, check=True)
    assert_prints_what_its_comments_promise(files, done.stdout)
    assert len(files.script().splitlines()) < 70
