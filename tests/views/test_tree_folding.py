"""Zooming and panning in a large tree, by the clicks that its chart offers."""

from gbviz.charts.palette import leaf_name
from tests.boards import Drawn

DEEP = "/?data=friedman&max_depth=8&n_estimators=1"


def traces(link):
    return {trace["name"]: trace for trace in Drawn(link).validate().panels["tree"].traces}


def buttons(shown):
    return dict(zip(shown["buttons"]["text"], shown["buttons"]["customdata"], strict=True))


def test_opening_the_folds_reaches_every_leaf_once_with_its_value_written():
    waiting, letters = [buttons(traces(DEEP))["+"]], []
    while waiting:
        shown = traces(f"{DEEP}&branch={waiting.pop()}")
        waiting += shown["folded"]["customdata"]
        letters += shown["leaves"]["text"]
        assert all(text.strip() for text in shown["leaf values"]["text"])
    count = len(Drawn(DEEP).study.run.leaves(1))
    assert count > 50 and sorted(letters) == sorted(map(leaf_name, range(count)))


def test_the_arrows_go_to_the_neighbours_and_minus_leads_back_to_the_whole():
    first, second = traces(f"{DEEP}&branch=0")["folded"]["customdata"][:2]
    assert buttons(traces(f"{DEEP}&branch={first}"))["›"] == second
    assert buttons(traces(f"{DEEP}&branch={second}"))["‹"] == first
    way = [first]
    while (above := buttons(traces(f"{DEEP}&branch={way[-1]}"))["−"]) != way[-1]:
        way.append(above)
    assert len(way) == 4 and way[-1] == 0  # there, a click on the same value clears it


def test_a_small_tree_has_no_buttons_and_a_missing_branch_shows_the_top():
    assert "buttons" not in traces("/?branch=1") and len(traces("/?branch=1")["leaves"]["x"]) == 8
    assert (
        traces(f"{DEEP}&branch=9999")["splits"]["text"]
        == traces(f"{DEEP}&branch=0")["splits"]["text"]
    )
