// A table of texts, names first: as a link carries it (see `Cells` in Python), and as it is pasted.

const NUMBER = /^[+\-−]?(\d+[.,]?\d*|[.,]\d+)(e[+-]?\d+)?$/i;
const ESCAPES = { "%": "%25", _: "%5F", "~": "%7E" };

const isNumber = (text) => NUMBER.test(text.trim());
const widthOf = (rows) => rows.reduce((most, row) => Math.max(most, row.length), 0);

function rectangular(rows) {
  const length = widthOf(rows);
  return Array.from(rows, (row) => Array.from({ length }, (_, column) => row?.[column] ?? ""));
}

export function joinCells(rows) {
  const escaped = (cell) => cell.replace(/[%_~]/g, (mark) => ESCAPES[mark]);
  return rows.map((row) => row.map(escaped).join("_")).join("~");
}

export function splitCells(text) {
  const plain = (cell) => cell.replace(/%(25|5F|7E)/g, decodeURIComponent);
  return rectangular(text.split("~").map((row) => row.split("_").map(plain)));
}

// Spreadsheets copy with tabs. Commas part cells only where they cannot all be decimal commas.
export function clipboardCells(text) {
  const lines = text.split(/\r\n?|\n/).filter((line) => line.trim());
  const commas = lines.length > 1 && lines.some((line) => line.includes(",") && !isNumber(line));
  const separator = ["\t", ";"].find((mark) => text.includes(mark)) ?? (commas ? "," : "\t");
  const unquoted = (cell) => cell.trim().replace(/^"(.*)"$/, "$1");
  return rectangular(lines.map((line) => line.split(separator).map(unquoted)));
}

// A whole table, pasted with its names or into the first cell, replaces `rows`. Any other block
// overwrites cells from the chosen one on, as in a spreadsheet.
export function pasted(rows, block, top, left) {
  const hasNames = !block[0].some(isNumber) && block.flat().some(isNumber);
  const width = block[0].length;
  if (block.length > 1 && width > 1) {
    if (hasNames) return block;
    const names = width === rows[0].length ? rows[0] : [];
    if (top <= 1 && left === 0) return rectangular([names, ...block]);
  }
  const first = hasNames ? 0 : block[0].some(isNumber) ? Math.max(top, 1) : top;
  const result = rows.map((row) => [...row]);
  block.forEach((cells, down) => {
    const row = (result[first + down] ??= []);
    cells.forEach((cell, across) => (row[left + across] = cell));
  });
  return rectangular(result);
}
