"""A script for test_oldest_versions.py, which runs it beside the oldest libraries that we allow."""

import json
import sys
from pathlib import Path

import numpy as np
import pandas as pd

import gbviz

notebook = json.loads((Path(__file__).parents[2] / "docs/example.ipynb").read_text("utf-8"))
made = {}
for cell in notebook["cells"]:
    if cell["cell_type"] == "code":
        exec("".join(cell["source"]), made)
model, X, y = made["model"], made["X"], made["y"]

loaded = gbviz.load_model(model, X, y)
np.testing.assert_allclose(loaded.staged_raw(X)[1:], list(model.staged_predict(X)))
ours = gbviz.fit_gradient_boosting(X, y, n_estimators=10, max_depth=3, learning_rate=0.1)
np.testing.assert_allclose(ours.predict(X), loaded.staged_raw(X)[10])

table = gbviz.read_table(b"town;price;day\nHue;$1.200,50;2024-03-01\n;$900,25;2024-03-02\n").frame
assert table["price"].tolist() == [1200.5, 900.25] and table["day"].dtype.kind == "M"
gaps = pd.DataFrame({"town": ["Hue", "Bandung", None] * 10})
run = gbviz.fit_xgboost(gaps, np.arange(30) % 3)
assert np.isnan(run.data.features[:, 2]).all(), "a gap in text must not become a label"

widget, sent = gbviz.show(model, X, y).widget, []
widget.send = lambda content, buffers: sent.append(json.loads(buffers[0].partition(b"\0")[0]))
widget._handle_custom_msg({"id": "1", "query": "_page=model&stage=10"}, [])
board = sent[0]["board"]
rows = board["pool"][board["frames"][0]["panels"][0]["traces"][0]]
np.testing.assert_allclose(rows["y"], ours.predict(X), rtol=1e-6)

print(*(sys.modules[name].__version__ for name in ("pandas", "numba", "sklearn", "numpy")))
