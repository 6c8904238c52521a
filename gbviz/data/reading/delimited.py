"""Text files: CSV, TSV, columns set apart by spaces, and Weka's ARFF."""

import csv
import re
from collections.abc import Iterator
from io import StringIO
from itertools import chain, islice

from charset_normalizer import from_bytes
from clevercsv import consistency, dialect, field_size_limit

from gbviz.data.limits import MAX_BYTES
from gbviz.data.reading.grid import Grid, NumberedRow, collect
from gbviz.data.reading.options import SEPARATORS, Reading
from gbviz.data.remarks import Alternative, DataError, Remarks
from gbviz.language.translation import N_, _

# A few accents among digits are too little to tell other code pages apart: those are chosen.
DETECTED_ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "cp1252"]
SAMPLE_LINES, SAMPLE_CHARACTERS = 60, 30_000

# JSON, web pages, PDF, gzip, Parquet and pictures.
_NOT_A_TABLE = re.compile(
    rb'\s*(\{\s*"|\[\s*[\[{]|<(?i:!doctype|html|\?xml|table))|%PDF|\x1f\x8b|PAR1\x15|\x89PNG|\xff\xd8'
)
_CONTROL_CHARACTER = re.compile(r"[\x01-\x08\x0e-\x19]")
_TO_SPACES = str.maketrans("\t\N{NO-BREAK SPACE}", "  ")

csv.field_size_limit(MAX_BYTES)
field_size_limit(MAX_BYTES)


def read_grid(content: bytes, reading: Reading, remarks: Remarks) -> Grid:
    text = None if _NOT_A_TABLE.match(content) else _decoded(content, reading.encoding, remarks)
    if text is None or _CONTROL_CHARACTER.search(text, endpos=SAMPLE_CHARACTERS):
        raise DataError(_("This file is not a table of text. Save it as CSV or xlsx."))
    if names := re.findall(r"""(?im)^@attribute\s+('.*?'|".*?"|\S+)""", text):
        # SciPy's reader takes neither accents nor free text, and forgets the line numbers.
        rows = _rows(re.sub(r"(?m)^[%@].*", "", text), ",", quote="'")
        return collect(chain([(0, [name.strip("'\"") for name in names])], rows), ",")
    separator = reading.separator or _separator(text)
    return collect(_rows(text, separator), separator)


def _decoded(content: bytes, encoding: str | None, remarks: Remarks) -> str:
    candidates = [encoding] if encoding else DETECTED_ENCODINGS
    fits = from_bytes(content, cp_isolation=candidates, threshold=100)
    match = min(fits, key=lambda fit: fit.encoding != "utf_8", default=None)  # else the best
    if match is None:
        message = _("The file is not text in a known encoding. Save it as CSV UTF-8 or as xlsx.")
        raise DataError(message)
    if match.encoding == "cp1252" and not encoding and not content.isascii():
        pages = [Alternative(f"Windows-{n}", "encoding", f"cp{n}") for n in (1258, 1250, 1251)]
        message = N_("The file's encoding was taken to be Western European. Check its letters.")
        remarks.add(message, *pages)
    return str(match).replace("\0", "").rstrip("\x1a")  # the end-of-file mark of old exports


def _lines(text: str, separator: str | None = None) -> Iterator[str]:
    lines = StringIO(text, newline=None)
    return (line.translate(_TO_SPACES).strip() for line in lines) if separator == " " else lines


def _separator(text: str) -> str:
    """The separator that gives the most regular rows and the most plausible cells."""
    lines = list(islice(filter(str.strip, _lines(text[: 8 * SAMPLE_CHARACTERS])), SAMPLE_LINES))
    while len(lines) > 3 and sum(map(len, lines)) > SAMPLE_CHARACTERS:
        lines.pop()
    sample = "".join(lines)
    aligned = re.search(r"\d  +-?\d", sample)
    tabs = {line.count("\t") for line in lines[len(lines) // 2 :]}
    # Names and sentences hold spaces too: spaces must line columns up, or else win clearly.
    trust_in_spaces = 1.0 if aligned else 0.0 if len(tabs) == 1 and tabs != {0} else 0.5

    def score(separator: str) -> float:
        form, spaces = dialect.SimpleDialect(separator, '"', ""), separator == " "
        rows = re.sub(" +", " ", "\n".join(_lines(sample, " "))) if spaces else sample
        scores = consistency.ConsistencyDetector().compute_consistency_scores(rows, [form])
        return (scores[form].Q or 0) * (trust_in_spaces if spaces else 1)

    return max((s for s in SEPARATORS if s in sample), key=score, default=",")


def _rows(text: str, separator: str, quote: str = '"') -> Iterator[NumberedRow]:
    lines, line = _lines(text, separator), 1
    rows = csv.reader(
        lines, delimiter=separator, quotechar=quote, skipinitialspace=True, strict=True
    )
    try:
        for cells in rows:
            yield line, cells
            line = rows.line_num + 1
    except csv.Error:
        message = _("Line {line} has a stray quotation mark. Correct it.")
        raise DataError(message.format(line=line)) from None
