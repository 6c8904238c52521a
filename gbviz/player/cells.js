// A table of texts, names first, as a link carries it. See `Cells` and `PastableCells` in Python.

const ESCAPES = { "%": "%25", _: "%5F", "~": "%7E" };
const PASTE = "%paste_";

export function joinCells(rows) {
  const escaped = (cell) => cell.replace(/[%_~]/g, (mark) => ESCAPES[mark]);
  return rows.map((row) => row.map(escaped).join("_")).join("~");
}

// Python reads the text, and answers with the table that results.
export const withPaste = (rows, row, column, text) =>
  `${joinCells(rows)}${PASTE}${row}_${column}_${text}`;

export function splitCells(text) {
  const plain = (cell) => cell.replace(/%(25|5F|7E)/g, decodeURIComponent);
  const rows = text.split(PASTE)[0].split("~").map((row) => row.split("_").map(plain));
  const length = Math.max(...rows.map((row) => row.length));
  return rows.map((row) => Array.from({ length }, (_, column) => row[column] ?? ""));
}
