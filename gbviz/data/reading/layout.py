"""Finding the table in a file: its header, and the rows around and in it that are no data."""

from dataclasses import replace

import numpy as np

from gbviz.data.arrays import Mask
from gbviz.data.limits import check_shape
from gbviz.data.reading.grid import SPARE_ROWS, Grid
from gbviz.data.reading.options import Reading
from gbviz.data.reading.summaries import find_summaries
from gbviz.data.reading.words import UNCALCULATED
from gbviz.data.remarks import Alternative, DataError, Remarks, distinct, listed
from gbviz.language.translation import N_, _

ROW_NAMES = "row"  # the name given to the unnamed first column of R and pandas
PROFILE_ROWS = 500
PUT_BACK = Alternative(N_("Put back"), "keep_lines")
LEAVE_OUT = Alternative(N_("Leave out"), "skip_lines")
_FOOTNOTE = r"[*#(`]|.*:|(\S+ ){3}"  # a mark, a colon or a sentence: not a row's label


def find_layout(grid: Grid, reading: Reading, remarks: Remarks) -> tuple[list[str], Grid]:
    """The column names, and the rows of data."""
    unwanted = np.isin(grid.lines, reading.skip_lines)
    grid.point_out(unwanted, N_("Lines that you left out: {lines}."), PUT_BACK, remarks, sure=True)
    grid, told = grid.rows(~unwanted), reading.header is not None
    if not len(grid.lines):
        raise DataError(_("The file is empty."))
    later = grid.cells[min(len(grid.cells) // 2, SPARE_ROWS) :][:PROFILE_ROWS]  # below any title
    numeric = grid.words.number[later].sum(axis=0) > grid.words.other[later].sum(axis=0)
    first, has_header = _top(grid, numeric, reading.header)
    line, above = int(grid.lines[first]), np.arange(len(grid.lines)) < first
    as_names = Alternative(N_("Take line {value} for the names"), "header", line)
    earlier = as_names._replace(value=int(grid.lines[first - 1]))
    message = N_("Lines above the table were skipped: {lines}.")
    grid.point_out(above, message, earlier, remarks, sure=told)
    body = _data_rows(grid.rows(slice(first + has_header, None)), numeric, reading, remarks)
    if has_header:
        names, length = grid.text(first), grid.lengths[first]
        one_short = body.separator and (body.lengths == length + 1).all()
        if names[0] == "#" and (body.lengths == length - 1).all():  # NumPy's savetxt
            names, length = [*names[1:], ""], length - 1
        elif one_short and body.cells[:, length].any() and _all_differ(body):  # R's write.table
            message = N_("The header is one name short, so the first column names the rows.")
            remarks.add(message, Alternative(N_("Number the columns instead"), "header", 0))
            names, length = ["", *names[:-1]], length + 1
        if any(grid.words.number[grid.cells[first]]):
            message = N_("Line {line} was taken for the column names, though it holds numbers.")
            remarks.add(message, Alternative(N_("It is data"), "header", 0), line=line, sure=told)
    else:
        names, length = [""] * grid.cells.shape[1], int(np.bincount(body.lengths).argmax())
        message = N_("The file has no header, so the columns were numbered.")
        remarks.add(message, as_names, sure=told)
    if grid.separator:
        last_named = max((i for i, name in enumerate(names, 1) if name), default=length)
        _check_lengths(body, last_named, length, remarks)
    return _columns(names, body, has_header, remarks)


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
    if candidates := np.flatnonzero(above & wide & (text > 0)).tolist():
        return max(candidates, key=lambda i: (-numbers[i], min(filled[i], usual), fits[i])), True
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


def _data_rows(body: Grid, numeric: Mask, reading: Reading, remarks: Remarks) -> Grid:
    """Leave out units, rules, repeated headers, comments, footnotes and totals."""
    aside = _asides(body, numeric) & ~np.isin(body.lines, reading.keep_lines)
    body.point_out(aside, N_("Lines that hold no data were skipped: {lines}."), PUT_BACK, remarks)
    body = body.rows(~aside)
    if not len(body.lines):
        raise DataError(_("The file has column names, but no rows below them."))
    gaps = (body.cells == 0) | body.words.other[body.cells] & numeric
    kept = np.isin(body.lines, reading.keep_lines)
    odd = gaps[:, gaps.mean(axis=0) < 0.5].any(axis=1)
    totals = find_summaries(body, numeric, odd)
    message = N_("Lines that sum up the others were skipped: {lines}.")
    body.point_out(totals & ~kept, message, PUT_BACK, remarks)
    # A maximum, or a total that is out of date: gaps in the last rows, and in no other.
    last = np.logical_and.accumulate((odd | totals)[::-1])[::-1]
    unlike = last & ~totals & gaps[:, ~gaps[~last & ~totals].any(axis=0)].any(axis=1)
    message = N_("The last lines are unlike the others, and may be no data: {lines}.")
    body.point_out(unlike & ~kept, message, LEAVE_OUT, remarks)
    return body.rows(~totals | kept)


def _asides(body: Grid, numeric: Mask) -> Mask:
    words, cells = body.words, body.cells
    filled = np.count_nonzero(cells, axis=1)
    text = np.count_nonzero(words.other[cells[:, numeric]], axis=1)
    no_numbers = np.count_nonzero(words.number[cells], axis=1) == 0
    aside = no_numbers & ((text > 1) | (text == 1) & (filled == 1))
    aside |= no_numbers & words.match(UNCALCULATED)[cells].any(axis=1) & numeric.any()
    aside |= words.match("[-–—=:+_]*")[cells].all(axis=1)  # a line drawn across the table
    if len(cells) and no_numbers[0] and text[0]:  # units, unless the row has labels of its own
        aside[0] |= not words.other[cells[0, ~numeric]].any()
    if cells.shape[1] > 1:
        first = words.text.take(cells[:, 0]).str
        lone = (filled == 1) & words.other[cells[:, 0]]
        footnote = lone & first.match(_FOOTNOTE).to_numpy(bool)
        aside |= np.logical_and.accumulate((footnote | aside)[::-1])[::-1]
        aside |= lone & (body.lengths == 1) & bool(body.separator)
        aside |= first.match("#( |$)").to_numpy(bool)
    return aside


def _all_differ(body: Grid) -> bool:
    """Whether the first column could name the rows: a measurement with decimals could not."""
    first = body.cells[:, 0]
    return len(np.unique(first)) == len(first) and not (body.words.with_point[first] % 1 > 0).any()


def _check_lengths(body: Grid, least: int, length: int, remarks: Remarks) -> None:
    """Refuse rows whose cells may have slipped into other columns."""
    long, short = np.count_nonzero(body.cells[:, length:], axis=1) > 0, body.lengths < least
    slipped = long | short if body.separator == " " else long
    if slipped.any():
        row = slipped.argmax()
        message = _(
            "Line {line} has {found} cells, but the table has {n} columns. Put quotation marks "
            "around a value that contains the separator, and write NA for a missing one."
        )
        raise DataError(message.format(line=body.lines[row], found=body.lengths[row], n=length))
    message = N_("Lines that end early were filled up as missing: {lines}.")
    body.point_out(short, message, LEAVE_OUT, remarks)


def _columns(names: list[str], body: Grid, named: bool, remarks: Remarks) -> tuple[list[str], Grid]:
    """Without the empty columns that have no name or lie beside the table, and each with a name."""
    filled = np.count_nonzero(body.cells, axis=0) > 0
    used = filled | np.logical_or.accumulate(filled[::-1])[::-1] & np.array(names, bool)
    if beside := [name for name, keep in zip(names, used, strict=True) if name and not keep]:
        remarks.add(N_("Left out, having nothing below them: {names}."), *beside)
    names, body = np.array(names, object)[used].tolist(), replace(body, cells=body.cells[:, used])
    check_shape(*body.cells.shape)
    whole = [" ".join(name.splitlines()) or f"column {i}" for i, name in enumerate(names, 1)]
    if named and not names[0] and _all_differ(body):
        whole[0] = ROW_NAMES
    unique = np.array(distinct(whole), object)
    if named and len(given := unique[(unique != whole) | ~np.array(names, bool)]):
        remarks.add(N_("Columns with no name of their own were given one: {names}."), *given)
    if len(formulas := unique[body.words.match(UNCALCULATED)[body.cells].any(axis=0)]):
        message = _("The formulas in {names} were never calculated. Open the file and save it.")
        raise DataError(message.format(names=listed(formulas)))
    return unique.tolist(), body
