"""What the tests of the Export tab share."""

from contextlib import contextmanager
from pathlib import Path

import numpy as np
import pandas as pd

from gbviz.data.file import File
from gbviz.data.preparing.choices import Choices
from gbviz.data.upload import OwnTable, Upload
from gbviz.export.tab import documents
from tests.boards import Drawn, holding

TABLES = Path(__file__).parents[1] / "data" / "tables"


def exported(link):
    """The page as drawn, and its documents."""
    drawn = Drawn(link)
    assert not drawn.problems
    return drawn, documents(drawn.view, drawn.study)


@contextmanager
def uploaded(content, **choices):
    with holding(OwnTable.of(Upload(File("table.csv", content), Choices(**choices)))):
        yield


def mixed_table(rows=400):
    """Text columns and gaps, a numeric target `price` and a class `sold`."""
    rng = np.random.default_rng(0)
    area, town = rng.uniform(30, 120, rows).round(2), rng.choice(["Huế", "Bogor", "=Solo"], rows)
    price = (area + 20 * (town == "Bogor") + rng.normal(0, 8, rows)).round(2)
    sold = np.where(price + rng.normal(0, 20, rows) > 80, "yes", "@no")
    frame = pd.DataFrame({"area": area, "town": town, "price": price, "sold": sold})
    for name in ("area", "town"):
        frame.loc[rng.random(rows) < 0.15, name] = None
    return frame.to_csv(index=False).encode()
