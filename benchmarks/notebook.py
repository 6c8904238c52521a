"""A library's model in a real JupyterLab: the first picture, the next tree, and saved files."""

import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

import nbformat
from nbformat.v4 import new_code_cell, new_notebook

import gbviz
from benchmarks import harness, jupyter
from benchmarks.report import Figure

FIT = """import gbviz, xgboost
from sklearn.datasets import make_friedman1
X, y = make_friedman1({rows}, 10, noise=1, random_state=0)
model = xgboost.XGBRegressor(n_estimators={trees}, max_depth=4, n_jobs=1)
model.fit(X[:20_000], y[:20_000])  # more rows would only make the benchmark wait
"""
SHOW = "gbviz.show(model, X, y)"
PEAK_MEMORY = """._answer("")
import resource
print(resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024)"""
# From running the last cell again until its four charts have been painted.
FIRST_PICTURE = """async () => {
    const frame = () => document.querySelector("iframe[title=gbviz]");
    const [before, start] = [frame(), performance.now()];
    jupyterapp.shell.currentWidget.content.activeCellIndex = 1;
    jupyterapp.commands.execute("notebook:run-cell");
    const charts = () => frame()?.contentDocument.querySelectorAll(".js-plotly-plot").length;
    while (frame() === before || !(charts() >= 4)) await new Promise(requestAnimationFrame);
    await new Promise(requestAnimationFrame);
    return performance.now() - start;
}"""
# From a click on the button until the screen frame after the tree's title has changed.
NEXT_TREE = """async (button) => {
    const title = document.querySelector("[data-panel=tree] h2");
    const [before, start] = [title.textContent, performance.now()];
    button.click();
    do await new Promise(requestAnimationFrame); while (title.textContent === before);
    await new Promise((done) => setTimeout(done));
    return performance.now() - start;
}"""


def _in_jupyter(folder: Path) -> Iterator[Figure]:
    cells = [new_code_cell(FIT.format(rows=20_000, trees=300)), new_code_cell(SHOW)]
    kernel = {"kernelspec": {"name": "python3", "display_name": "Python 3"}}
    nbformat.write(new_notebook(cells=cells, metadata=kernel), folder / "timing.ipynb")
    with jupyter.jupyter_lab(folder / "timing.ipynb") as (url, link), harness.chromium() as browser:
        page = browser.new_page(viewport={"width": 1280, "height": 1200})
        page.set_default_timeout(120_000)
        page.goto(url + link)
        page.wait_for_function(jupyter.KERNEL_IS_READY)
        page.evaluate(jupyter.RUN_ALL)
        board = page.locator("iframe[title=gbviz]").content_frame
        board.locator(".js-plotly-plot").first.wait_for()
        first = median(page.evaluate(FIRST_PICTURE) for _ in range(5))
        yield Figure("300 trees, 20,000 x 10: call to first picture", first, limit=1000)
        step = board.get_by_role("button", name="Step back")
        step.hover()
        page.wait_for_timeout(8000)  # reaching for the cursor fetches its frames
        times = [step.evaluate(NEXT_TREE) for _ in range(30)]
        yield Figure("The same: click to next tree", median(times), limit=30)


def measure() -> Iterator[Figure]:
    with TemporaryDirectory() as folder:
        for slider in (None, "learning_rate"):
            size = gbviz.show("/").save(Path(folder, "a.html"), slider).stat().st_size / 1e6
            yield Figure(f"The default board as a file, slider={slider}", size, limit=3, unit="MB")
        yield from _in_jupyter(Path(folder))
    code = FIT.format(rows=200_000, trees=5000) + SHOW + PEAK_MEMORY
    peak = float(subprocess.check_output([sys.executable, "-c", code], cwd=harness.ROOT))
    yield Figure("5,000 trees, 200,000 x 10: peak memory", peak, limit=1000, unit="MB")
