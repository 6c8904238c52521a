"""A perfect fit leaves rounding error such as 2e-30, which must be shown as 0."""

import re

import pytest

from tests.boards import Drawn

PERFECT = "data=steps&noise=0&learning_rate=1&n_estimators=100"
FREE = f"/xgboost?{PERFECT}&reg_lambda=0&gamma=0&stage=100"
LINKS = [
    *(f"/?{PERFECT}&tab={tab}" for tab in ("split", "row", "row&row=3", "importance")),
    f"/?{PERFECT}&tab=leaves&leaf=A&stage=2",
    f"/?{PERFECT}&tab=split&stage=1&node=2",
    f"/?{PERFECT}&tab=row&what_if=0&what_if_value=0.1",
    f"/?{PERFECT}&tab=compare&pin=learning_rate:1,n_estimators:100",
    *(f"{FREE}&tab={tab}" for tab in ("grow", "objective", "row")),
    *(f"{FREE}&tab=additions&topic={name}" for name in ("regularization", "newton", "scale")),
    "/ridge-lasso?noise=0&alpha=0&junk=5",
]


def words(drawn):
    yield drawn.text()
    for name, panel in drawn.panels.items():
        yield panel.title
        if hasattr(panel, "html"):
            yield drawn.text(name)
        else:
            yield panel.description
            yield from (text for trace in panel.traces for text in trace.get("text", ()))


@pytest.mark.parametrize("link", LINKS)
def test_no_rounding_error_is_written_out(link):
    assert not re.findall(r".{,30}\de-(?:1[2-9]|[2-9]\d)", "\n".join(words(Drawn(link))))


def test_a_small_number_that_is_no_rounding_error_stays():
    drawn = Drawn("/?data=steps&noise=0&learning_rate=0.5&n_estimators=20&tab=row")
    assert re.search(r"adds [+−]\S+e-0[5-7] to F", drawn.text("path"))
