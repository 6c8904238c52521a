"""Text files: CSV, TSV and columns set apart by spaces."""

import csv
import re
from collections.abc import Iterator
from io import StringIO
from itertools import islice

from charset_normalizer import from_bytes
from clevercsv.consistency import ConsistencyDetector
from clevercsv.dialect import SimpleDialect
from clevercsv.exceptions import Error as DialectError

from gbviz.data.reading.grid import Grid, NumberedRow, collect
from gbviz.data.reading.options import SEPARATORS, Reading
from gbviz.data.remarks import DataError, Remarks
from gbviz.language.translation import N_, _

# A few accents among digits are too little to tell other code pages apart: those are chosen.
DETECTED_ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "cp1252"]
SAMPLE_LINES = 60
SAMPLE_CHARACTERS = 30_000

# JSON, web pages, PDF, gzip, Parquet and pictures.
_NOT_A_TABLE = re.compile(
    rb'\s*(\{\s*"|\[\s*[\[{]|<(?i:!doctype|html|\?xml|table))|%PDF|\x1f\x8b|PAR1\x15|\x89PNG|\xff\xd8'
)
_TO_SPACES = str.maketrans("\t\N{NO-BREAK SPACE}", "  ")
_CONTROL_CHARACTER = re.compile(r"[\x01-\x08\x0e-\x19]")


def read_grid(content: bytes, reading: Reading, remarks: Remarks) -> Grid:
    text = None if _NOT_A_TABLE.match(content) else _decoded(content, reading.encoding, remarks)
    if text is None or _CONTROL_CHARACTER.search(text, endpos=SAMPLE_CHARACTERS):
        raise DataError(_("This file is not a table of text. Save it as CSV or xlsx."))
    separator = reading.separator or _separator(text)
    return collect(_rows(text, separator), separator)


def _decoded(content: bytes, encoding: str | None, remarks: Remarks) -> str:
    candidates = [encoding] if encoding else DETECTED_ENCODINGS
    match = from_bytes(content, cp_isolation=candidates, threshold=100).best()
    if match is None:
        raise DataError(
            _("The file is not text in a known encoding. Save it as CSV UTF-8 or as xlsx.")
        )
    if match.encoding == "cp1252" and not encoding and not content.isascii():
        remarks.add(
            N_(
                "The file was read as Western European text. "
                "If letters look wrong, choose another encoding."
            ),
            doubtful=True,
        )  # fmt: skip
    return str(match).rstrip("\x1a")  # the end-of-file mark of old exports


def _lines(text: str, separator: str | None = None) -> Iterator[str]:
    lines = StringIO(text, newline=None)
    return (line.translate(_TO_SPACES).strip() for line in lines) if separator == " " else lines


def _separator(text: str) -> str:
    """The separator that gives the most regular rows and the most plausible cells."""
    start = text[: 8 * SAMPLE_CHARACTERS].replace("\0", "")
    lines = list(islice(filter(str.strip, _lines(start)), SAMPLE_LINES))
    while len(lines) > 3 and sum(map(len, lines)) > SAMPLE_CHARACTERS:
        lines.pop()
    sample = "".join(lines)
    aligned = re.search(r"\d  +-?\d", sample)
    tabs = {line.count("\t") for line in lines[len(lines) // 2 :]}
    # Names and sentences hold spaces too: spaces must line columns up, or else win clearly.
    trust_in_spaces = 1.0 if aligned else 0.0 if len(tabs) == 1 and tabs != {0} else 0.5
    squeezed = re.sub(" +", " ", "\n".join(_lines(sample, " ")))

    def score(separator: str) -> float:
        if separator == " ":
            return trust_in_spaces * _consistency(squeezed, " ")
        return _consistency(sample, separator)

    return max((s for s in SEPARATORS if s in sample), key=score, default=",")


def _consistency(sample: str, separator: str) -> float:
    dialect = SimpleDialect(separator, '"', "")
    try:
        return ConsistencyDetector().compute_consistency_scores(sample, [dialect])[dialect].Q or 0
    except DialectError:
        return 0


def _rows(text: str, separator: str) -> Iterator[NumberedRow]:
    lines = _lines(text, separator)
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=True)
    line = 1
    try:
        for cells in reader:
            yield line, cells
            line = reader.line_num + 1
    except csv.Error:
        message = _(
            "Line {line} has a stray quotation mark, or a cell that never ends. Correct it."
        )
        raise DataError(message.format(line=line)) from None
