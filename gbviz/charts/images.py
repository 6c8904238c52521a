"""A field of colours as a small picture behind a chart: far quicker to redraw than a heat map.

Strength is shown by opacity, so that one picture suits a light page and a dark one.
"""

from base64 import b64encode
from functools import cache
from io import BytesIO

import numpy as np
from PIL import Image

from gbviz.charts import palette
from gbviz.charts.marks import Range
from gbviz.charts.panels import Layout
from gbviz.data.arrays import Floats, Integers, Mask

LEVELS = 32  # of opacity; with eight colours they fill a PNG's palette


@cache
def _swatches(colours: tuple[str, ...]) -> bytes:
    """Each colour at each opacity, halfway between its light and its dark form."""
    swatches = np.empty((len(colours), LEVELS, 4), np.uint8)
    for swatch, colour in zip(swatches, colours, strict=True):
        twins = [list(bytes.fromhex(twin[1:])) for twin in (colour, palette.DARK[colour])]
        swatch[:, :3], swatch[:, 3] = np.mean(twins, axis=0), np.linspace(0, 255, LEVELS)
    return swatches.tobytes()


def backdrop(
    colours: tuple[str, ...], which: Integers | Mask, opacity: Floats, across: Range, up: Range
) -> Layout:
    """For `layout["images"]`. `which` picks each cell's colour; the first row is at the bottom."""
    levels = (np.fmin(np.fmax(opacity, 0), 1) * (LEVELS - 1) + 0.5).astype(np.uint8)
    image = Image.fromarray((which.astype(np.uint8) * LEVELS + levels)[::-1])
    image.putpalette(_swatches(colours), "RGBA")
    file = BytesIO()
    image.save(file, "PNG", compress_level=1, bits=8)
    return {
        "source": "data:image/png;base64," + b64encode(file.getvalue()).decode(),
        "xref": "x",
        "yref": "y",
        "x": across[0],
        "y": up[1],
        "sizex": across[1] - across[0],
        "sizey": up[1] - up[0],
        "sizing": "stretch",
        "layer": "below",
    }


def signed_backdrop(values: Floats, reach: float, across: Range, up: Range) -> Layout:
    """Red for positive values and blue for negative ones, at their strongest from `reach` on."""
    opacity = 0.8 * np.minimum(np.abs(values), reach) / reach
    return backdrop((palette.NEGATIVE, palette.POSITIVE), values > 0, opacity, across, up)
