"""Splits on dates and labels are asked in the table's own words, and lead to the right side."""

import re

import numpy as np
import pandas as pd
import pytest

import gbviz
from gbviz.explain.question import leaf_rule
from gbviz.views.own_model.fit import fit_of
from tests.boards import Drawn
from tests.tables import own


def sales(hours=24):
    rng = np.random.default_rng(0)
    town, lift = rng.choice(["Bogor", "Hue", "Vinh"], 200), rng.choice(["no", "yes"], 200)
    since = rng.integers(300 * 24 // hours, size=200) * hours
    price = 40 * (town == "Vinh") + 25 * (town == "Hue") + 20 * (lift == "yes") + since / 150
    sold = pd.Timestamp("2024-01-01") + pd.to_timedelta(since, "h")
    return pd.DataFrame({"town": town, "sold": sold, "lift": lift, "price": price.round(2)})


def rows_picked(rule, frame):
    """Read a rule as a person would."""
    signs = {"is not": "!=", "is": "==", "≤": "<=", "≥": ">="}
    tests = (re.fullmatch(r"(\w+) (is not|\S+) (.+)", t) for t in re.split(", | and ", rule))
    query = " and ".join(f"{t[1]} {signs.get(t[2], t[2])} '{t[3]}'" for t in tests)
    return frame.eval(query).to_numpy()


@pytest.mark.parametrize("hours", [24, 5])
@pytest.mark.parametrize("tree_method", ["exact", "hist"])
@pytest.mark.parametrize("fit", [gbviz.fit_gradient_boosting, gbviz.fit_xgboost])
def test_a_rule_picks_its_leafs_rows_from_the_table(fit, tree_method, hours):
    frame = sales(hours)
    X, y = frame.drop(columns="price"), frame["price"]
    run = fit(X, y, n_estimators=1, max_depth=5, tree_method=tree_method)
    step, dataset, rules = run.step(1), fit_of(run, "price", None).dataset, run.leaves(1)["rule"]
    for leaf, rule in zip(step.leaves, rules, strict=True):
        for text in (rule, leaf_rule(step.tree, leaf.node, dataset)):
            assert (rows_picked(text, frame) == (step.leaf_of_row == leaf.node)).all(), text
            assert not ("town is not" in text and re.search("town is [A-Z]", text))
    assert rules.str.contains(":").any() == (hours < 24)


@pytest.mark.parametrize(
    "link",
    [
        "/?tab=leaves&leaf=A&stage=1",
        "/?tab=split&stage=1",
        "/?tab=row&stage=1",
        "/xgboost?tab=grow&stage=1&max_depth=4",
        "/ensembles?tab=tree",
    ],
)
def test_no_page_shows_a_count_of_days_or_a_cut_between_0_and_1(link):
    drawn = Drawn(f"{link}&data=upload", own(sales().to_csv(index=False), target="price"))
    sent = drawn.validate().sent
    sent = sent if isinstance(sent, str) else sent.decode()
    cuts = re.findall(r"(sold|= \w+) (?:[≤≥<>]|&[lg]t;) ([\d.-]+)", sent)
    assert cuts and all(name == "sold" and cut.startswith("2024-") for name, cut in cuts)
    assert re.search(r"town is (not )?(Bogor|Hue|Vinh)", sent)
