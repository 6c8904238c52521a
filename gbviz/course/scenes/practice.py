"""Steps of the course at which students work: a table by hand, and exercises."""

from typing import Any

from gbviz.course.exercises.challenge import Challenge, Exercise, set_up
from gbviz.course.scenes.scene import Scene
from gbviz.language.translation import N_


def exercise_step(exercise: Exercise) -> Scene:
    before: dict[str, Any] = {"tab": "exercises", "exercise": exercise.name}
    watch, controls = ["exercise", "exercise reply"], ["answer"]
    text = _TEXTS[isinstance(exercise, Challenge)]
    if isinstance(exercise, Challenge):
        before |= set_up(exercise, 1).start
        watch, controls = [*watch, *exercise.charts], list(exercise.free)
    return Scene(
        f"try-{exercise.name}", exercise.title, text, "", before, watch=watch, controls=controls
    )


_TEXTS = (
    N_("Your turn. Work this out on paper, and type your answer."),
    N_("Your turn. Reach the goal with the controls that you are given."),
)
BY_HAND_STEP = Scene(
    "six-houses",
    N_("Six houses by hand"),
    N_(
        "The same method on six houses, one formula at a time. Try each number on paper before "
        "you press Next."
    ),
    before={"data": "houses"},
)
