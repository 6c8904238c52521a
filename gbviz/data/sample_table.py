"""The table that the Your data page opens on: made up, and as untidy as real ones."""

from dataclasses import replace
from functools import cache

import numpy as np
import pandas as pd

from gbviz.data.file import File
from gbviz.data.memo import SHARED
from gbviz.data.preparing.choices import Choices
from gbviz.data.upload import OwnTable, Upload

ROWS, COLUMNS = 400, 8


def sample_file() -> File:
    rng = np.random.default_rng(0)
    area, age = rng.uniform(45, 110, ROWS).round(), rng.integers(0, 80, ROWS)
    distance = rng.uniform(0.5, 20, ROWS).round(1)
    district = rng.choice(["harbour", "hills", "old town"], ROWS)
    garden = rng.choice(["no", "yes", "Yes"], ROWS, p=[0.6, 0.35, 0.05])
    # A curve and a dip, which trees can follow and a straight line cannot.
    price = area * (1.5 + 3 * np.exp(-distance / 4)) + 0.04 * (age - 40) ** 2
    price += 35 * (district == "harbour") + 15 * (garden != "no") + rng.normal(0, 15, ROWS)
    flats = pd.DataFrame(
        {
            "id": np.arange(1, ROWS + 1),
            "price": np.where(np.arange(ROWS) % 150 == 4, np.nan, price.round()),
            "area": area,
            "distance": distance,
            "age": np.where(rng.random(ROWS) < 0.08, np.nan, age),
            "floor": rng.integers(0, 9, ROWS),
            "district": district,
            "garden": garden,
        }
    )
    return File("sample-flats.csv", flats.to_csv(index=False, float_format="%g").encode())


@cache
def sample_table(target: int | None = None) -> OwnTable:
    """`target` is a column's position."""
    file = sample_file()
    names = dict(enumerate(file.table.frame))
    wishes = Choices(names[target]) if target in names else Choices(library_split=False)
    table = OwnTable.of(Upload(file, wishes))
    return replace(table, dataset=replace(table.dataset, memo=SHARED))
