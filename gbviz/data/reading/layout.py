"""Finding the table in a file: its header, and the rows around and in it that are no data."""

import re
from dataclasses import replace

import numpy as np

from gbviz.data.arrays import Mask
from gbviz.data.limits import check_shape
from gbviz.data.reading.grid import SPARE_ROWS, Grid
from gbviz.data.remarks import DataError, Remarks, clipped, distinct
from gbviz.language.translation import N_, _

ROW_NAMES = "row"  # the name given to the unnamed first column of R and pandas
PROFILE_ROWS = 500
FOOTER_ROWS = 5

_TOTAL = re.compile(r"((grand |sub)?totals?|sum|tổng( cộng)?|jumlah):?", re.I)
_MEAN = re.compile(r"(mean|average|trung bình|rata-rata):?", re.I)
_FOOTNOTE = r"[*#(`]|.*:|(\S+ ){3}"  # a mark, a colon or a sentence: not a row's label


def find_layout(grid: Grid, header_line: int | None, remarks: Remarks) -> tuple[list[str], Grid]:
    """The column names, and the rows of data."""
    if not len(grid.lines):
        raise DataError(_("The file is empty."))
    numeric = _numeric_columns(grid)
    first, has_header = _top(grid, numeric, header_line)
    if first:
        above = np.arange(len(grid.lines)) < first
        _point_out(grid, above, N_("Lines above the table were skipped: {lines}."), remarks)
    body = grid.rows(slice(first + has_header, None))
    body = _without_asides(body, numeric, remarks)
    if not len(body.lines):
        raise DataError(_("The file has column names, but no rows below them."))
    if has_header:
        names, length = _aligned_header(grid.text(first), grid.lengths[first], body, remarks)
        if any(grid.words.number[grid.cells[first]]) and header_line is None:
            message = N_("Line {line} was taken for the column names, though it holds numbers.")
            remarks.add(message, line=int(grid.lines[first]), doubtful=True)
    else:
        names, length = [""] * grid.cells.shape[1], int(np.bincount(body.lengths).argmax())
        message = N_("The file has no header, so the columns were numbered.")
        remarks.add(message, doubtful=header_line is None)
    if grid.separator:
        last_named = max((i for i, name in enumerate(names, 1) if name), default=length)
        _check_lengths(body, last_named, length, remarks)

    used = body.cells.any(axis=0) | np.array([bool(name) for name in names])
    names = [name for name, keep in zip(names, used, strict=True) if keep]
    body = replace(body, cells=body.cells[:, used])
    check_shape(*body.cells.shape)
    return _named(names, body, has_header, remarks), body


def _numeric_columns(grid: Grid) -> Mask:
    """Judged on the later rows, where no title or header is."""
    cells = grid.cells[min(len(grid.cells) // 2, SPARE_ROWS) :][:PROFILE_ROWS]
    return grid.words.number[cells].sum(axis=0) > grid.words.other[cells].sum(axis=0)


def _top(grid: Grid, numeric: Mask, header_line: int | None) -> tuple[int, bool]:
    """The table's first row, and whether it holds the column names."""
    if header_line:
        if header_line not in grid.lines:
            message = _("Line {line} is empty, so it cannot hold the column names.")
            raise DataError(message.format(line=header_line))
        return int(np.searchsorted(grid.lines, header_line)), True
    words, top = grid.words, grid.cells[:SPARE_ROWS]
    filled = np.count_nonzero(top, axis=1)
    usual = np.median(np.count_nonzero(grid.cells[len(top) // 2 :][:PROFILE_ROWS], axis=1))
    wide = (filled > usual / 2) | (filled >= usual - 1) & (top[:, 0] == 0)
    only_numbers = np.count_nonzero(words.number[top], axis=1) == filled
    first = int((wide | only_numbers & (top[:, 0] == 0)).argmax())
    if header_line == 0:
        return first, False

    # The header is the fullest row of words above the first row of numbers.
    text = np.count_nonzero(words.other[top] & numeric, axis=1)
    numbers = np.count_nonzero(words.number[top] & numeric, axis=1)
    is_data = (filled >= min(usual, filled.max())) & (text == 0) & (numbers > 0)
    above = np.arange(len(top)) < (is_data.argmax() if is_data.any() else len(top))
    fits = grid.lengths[: len(top)] <= grid.lengths[len(top) // 2 :].max() + 1
    candidates = np.flatnonzero(above & wide & fits & (text > 0))
    if len(candidates):
        return int(max(candidates, key=lambda row: (-numbers[row], min(filled[row], usual)))), True
    if numeric.any():
        return first, _counts_up(grid, first)
    # Where all is text, a name is a word that its column does not repeat.
    repeated = (grid.cells[first + 1 :] == grid.cells[first]).any(axis=0) & (grid.cells[first] > 0)
    return first, bool(repeated.sum() <= filled[first] / 2)


def _counts_up(grid: Grid, row: int) -> bool:
    """Numbers as names: pandas' 0, 1, 2, or the years."""
    cells = grid.cells[row]
    values = grid.words.with_point[cells[grid.words.number[cells]]]
    if len(values) < 2 or (np.diff(values) != 1).any():
        return False
    return bool(1900 < values[0] < 2100 or (values[0] == 0 and len(values) >= (cells > 0).sum()))


def _without_asides(body: Grid, numeric: Mask, remarks: Remarks) -> Grid:
    """Leave out units, rules, repeated headers, comments, footnotes and totals."""
    words, cells = body.words, body.cells
    filled = np.count_nonzero(cells, axis=1)
    text = np.count_nonzero(words.other[cells[:, numeric]], axis=1)
    no_numbers = np.count_nonzero(words.number[cells], axis=1) == 0
    aside = no_numbers & ((text > 1) | (text == 1) & (filled == 1))
    aside |= words.ruling[cells].all(axis=1)
    if len(cells) and no_numbers[0] and text[0]:  # units, unless the row has labels of its own
        aside[0] |= not words.other[cells[0, ~numeric]].any()
    if cells.shape[1] > 1:
        first = words.text.take(cells[:, 0]).str
        lone = (filled == 1) & words.other[cells[:, 0]]
        footnote = lone & first.match(_FOOTNOTE).to_numpy(bool)
        aside |= np.logical_and.accumulate((footnote | aside)[::-1])[::-1]
        aside |= lone & (body.lengths == 1) & bool(body.separator)
        aside |= first.match("#( |$)").to_numpy(bool)
    _point_out(body, aside, N_("Lines that hold no data were skipped: {lines}."), remarks)
    body = body.rows(~aside)

    totals = np.zeros(len(body.lines), bool)
    for row in range(len(totals) - 1, max(len(totals) - FOOTER_ROWS, 1), -1):
        if not _is_summary(body.rows(slice(row + 1))):
            break
        totals[row] = True
    _point_out(body, totals, N_("Lines that sum up the others were skipped: {lines}."), remarks)
    return body.rows(~totals)


def _is_summary(body: Grid) -> bool:
    """Whether the last row is a total or a mean, by its label or by its numbers."""
    last, words = body.cells[-1], body.words
    labels = [
        word
        for column, word in enumerate(body.text(-1))
        if (_TOTAL.fullmatch(word) or _MEAN.fullmatch(word))
        and last[column] not in body.cells[:-1, column]
    ]
    cells = body.cells[:, np.flatnonzero(words.number[last])[:20]]
    values = np.fmin(words.with_point[cells], words.with_comma[cells])
    sums, counts = np.nansum(values[:-1], axis=0), words.number[cells[:-1]].sum(axis=0)
    if labels:  # "average" may also be the one row of its kind
        means = np.isclose(sums, values[-1] * counts, rtol=0.01)
        return any(map(_TOTAL.fullmatch, labels)) or bool(means.any())
    add_up = np.isclose(sums, values[-1], rtol=1e-9, atol=0)
    several = np.count_nonzero(values[:-1], axis=0) > 3
    return len(sums) > 1 and bool((add_up & several).all())


def _point_out(grid: Grid, rows: Mask, message: str, remarks: Remarks) -> None:
    if rows.any():
        quoted = [
            f"{grid.lines[row]} (“{clipped(' '.join(filter(None, grid.text(row))), 30)}”)"
            for row in np.flatnonzero(rows)[:3]
        ]
        more = [f"… ({rows.sum()})"] if rows.sum() > 3 else []
        remarks.add(message, lines=", ".join(quoted + more), doubtful=True)


def _aligned_header(
    names: list[str], length: int, body: Grid, remarks: Remarks
) -> tuple[list[str], int]:
    """The names over their columns, and how many cells a row should have."""
    if names[0] == "#" and (body.lengths == length - 1).all():  # NumPy's savetxt
        return [*names[1:], ""], length - 1
    one_short = (
        body.separator and (body.lengths == length + 1).all() and body.cells[:, length].any()
    )
    if one_short and _all_differ(body):  # R's write.table
        message = N_("The header is one name short, so the first column was taken for row names.")
        remarks.add(message, doubtful=True)
        return ["", *names[:-1]], length + 1
    return names, length


def _all_differ(body: Grid) -> bool:
    """Whether the first column could name the rows: a measurement with decimals could not."""
    first = body.cells[:, 0]
    return len(np.unique(first)) == len(first) and not (body.words.with_point[first] % 1 > 0).any()


def _check_lengths(body: Grid, least: int, length: int, remarks: Remarks) -> None:
    """Refuse rows whose cells may have slipped into other columns."""
    long, short = body.cells[:, length:].any(axis=1), body.lengths < least
    slipped = long | short if body.separator == " " else long
    if slipped.any():
        row = slipped.argmax()
        message = _(
            "Line {line} has {found} cells, but the table has {n} columns. Put quotation marks "
            "around a value that contains the separator, and write NA for a missing one."
        )
        raise DataError(message.format(line=body.lines[row], found=body.lengths[row], n=length))
    _point_out(body, short, N_("Lines that end early were filled up as missing: {lines}."), remarks)


def _named(names: list[str], body: Grid, has_header: bool, remarks: Remarks) -> list[str]:
    filled = [" ".join(name.splitlines()) or f"column {i}" for i, name in enumerate(names, 1)]
    if has_header and not names[0] and _all_differ(body):
        filled[0] = ROW_NAMES
    unique = distinct(filled)
    for typed, whole, name in zip(names, filled, unique, strict=True):
        if has_header and not typed:
            remarks.add(N_("Columns without a name were given one: {names}."), name)
        elif name != whole:
            remarks.add(N_("Repeated column names were numbered: {names}."), name)
    return unique
