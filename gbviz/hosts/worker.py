"""A process that does light work for the server: it reads a job, and writes what the job returns.

It ends with its input, and the system closes that however the server ends.
"""

import os
import pickle
import sys
from contextlib import suppress

from gbviz.board.effort import only_light_work
from gbviz.data.memo import SHARED
from gbviz.hosts.readiness import get_ready
from gbviz.hosts.replies import encoded_link
from gbviz.pages import VIEWS

MEGABYTES = 48  # for its cache: a light fit is small, and soon made again


def main() -> None:
    answers = os.dup(sys.stdout.fileno())
    os.dup2(sys.stderr.fileno(), sys.stdout.fileno())  # a stray `print` would garble the answers
    SHARED.resize(MEGABYTES)
    for path in VIEWS:  # a page's first drawing imports and reads what it needs
        encoded_link(path, {}, None)
    get_ready()
    with suppress(EOFError, OSError), os.fdopen(answers, "wb") as output:
        answer = None  # the first says that it is ready
        while True:
            pickle.dump(answer, output)
            output.flush()
            job, answer = pickle.load(sys.stdin.buffer), None
            # The server then does the job itself, and meets the same refusal or fault.
            with suppress(Exception), only_light_work():
                answer = job()


if __name__ == "__main__":
    main()
