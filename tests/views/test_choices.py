"""A choice lasts as long as what it was made for, and no longer."""

from urllib.parse import urlsplit

import numpy as np
import pytest

from gbviz.course.sharing import invitation
from tests.boards import Drawn
from tests.tables import own


def table(seed):
    rows = np.random.default_rng(seed).normal(size=(40, 3)).round(3)
    return own("a,b,y\n" + "".join(f"{a},{b},{y}\n" for a, b, y in rows))


def is_sealed(drawn):
    return "You committed" not in drawn.text("commit") and "?" in drawn.text("candidates")


@pytest.mark.parametrize(
    ("name", "value"),
    [("junk", 5), ("rows", 50), ("noise", 1), ("data", "twins"), ("penalty", "ridge")],
)
def test_other_data_or_another_model_seals_the_test_score_again(name, value):
    committed = Drawn("/ridge-lasso").press("Commit to alpha")
    assert not is_sealed(committed) and not is_sealed(committed.set("cv", 4))
    assert is_sealed(committed.set(name, value)) and is_sealed(committed.press("New sample"))


def test_a_commitment_made_on_one_upload_is_none_on_the_next():
    committed = Drawn("/ridge-lasso?data=upload", table(0)).press("Commit to alpha")
    assert not is_sealed(committed)
    committed.table = table(1)
    assert is_sealed(committed.changed({}))


@pytest.mark.parametrize(("path", "last"), [("", 20), ("xgboost", 30), ("ensembles", 50)])
def test_a_cursor_at_the_last_stage_follows_trees_and_any_other_stays(path, last):
    def after_more_trees(stage):
        return Drawn(f"/{path}?stage={stage}").set("n_estimators", 90).board.cursor.value

    assert (after_more_trees(last), after_more_trees(last - 1)) == (90, last - 1)


def pinned_error(drawn):
    return drawn.text("pin").partition("Validation error")[2].split()[0]


@pytest.mark.parametrize(("name", "value"), [("noise", 1), ("rows", 40), ("outliers", 9)])
def test_a_pinned_run_keeps_its_sample(name, value):
    pinned = Drawn("/?tab=compare").press("Pin this run")
    assert pinned_error(pinned.set(name, value)) == pinned_error(pinned)
    assert pinned_error(pinned.press("New sample")) == pinned_error(pinned)
    assert not pinned.set("data", "steps").settings.pin


def test_a_pinned_run_rests_where_it_stopped():
    link = "/?n_estimators=300&early_stopping_rounds=10&learning_rate=0.03&tab=compare"
    faster = Drawn(link).press("Pin this run").set("learning_rate", 0.5)
    assert "Stage 87 5" in faster.text("pin") and pinned_error(faster).startswith("0.102")


def test_a_challenge_ends_the_scene_that_it_was_started_in():
    inside = Drawn("/?scene=small-steps&explain=1&tab=exercises&exercise=overfit")
    started = inside.press("Start the challenge")
    assert inside.frame.card and not started.frame.card and not started.problems
    assert "Not yet" in started.text()


def shared(drawn):
    url = urlsplit(invitation(f"http://example.org/{drawn.view.path}", drawn.settings).url)
    return Drawn(f"{url.path}?{url.query}")


def test_a_shared_link_carries_the_exercise_but_no_answer():
    asked = Drawn("/?tab=exercises&exercise=leaf&variant=3")
    for answered in (asked.press("Show the solution"), asked.set("answer", "4.5")):
        assert answered.sent != asked.sent == shared(answered).sent
    started = Drawn("/?tab=exercises&exercise=xor").press("Start the challenge")
    assert shared(started.press("Show a solution")).sent == started.sent


def test_a_hide_list_may_name_another_page_s_settings():
    assert not Drawn("/ridge-lasso?hide=max_depth,stage").board.notices
    assert "depht" in Drawn("/ridge-lasso?hide=depht").board.notices[0]


@pytest.mark.parametrize("language", ["", "&lang=vi"])
def test_an_exercise_leads_to_the_by_hand_page_in_the_same_language(language):
    reply = Drawn(f"/?tab=exercises&answer=?{language}").panels["exercise reply"].html.unescape()
    there = Drawn("/" + reply.partition('href="')[2].partition('"')[0])
    assert (
        not there.problems
        and there.settings.cells
        and there.settings.lang == (language[6:] or None)
    )
