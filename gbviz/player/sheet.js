// A table of text boxes that edits one setting, beside columns that Python computed from it.

import { joinCells, splitCells, withPaste } from "./cells.js";
import { element, KeyedList, setAttributes, setHtml, setText } from "./dom.js";

const MAX_LETTERS = 40;
const ROWS_DOWN = { Enter: 1, ArrowDown: 1, ArrowUp: -1 };
const SEVERAL_CELLS = /[\t\n\r;|]/;

const button = (name, onclick, ...children) =>
  Object.assign(element("button", { type: "button", class: name }, ...children), { onclick });
// Tab passes it by, or typing a table would press it. An arrow key leads to it from the table's edge.
function removeButton(onclick, backKey, goBack) {
  const node = button("remove", () => {
    onclick();
    goBack();
  }, "×");
  node.tabIndex = -1;
  node.onkeydown = (event) => {
    if (!event.key.startsWith("Arrow")) return;
    event.preventDefault();
    event.stopPropagation(); // or it would step the cursor
    if (event.key === backKey) goBack();
  };
  return node;
}

const fill = (template, values) => template.replace(/{(\w+)}/g, (_, name) => values[name]);

export class Sheet {
  constructor(onEdit) {
    this.onEdit = onEdit;
    this.table = element("table");
    this.lines = new KeyedList(this.table.createTBody(), (row) => row, (row) => this.line(row));
    this.addRow = button("action", () => {
      this.edit([...this.rows, this.rows[0].map(() => "")]);
      this.focus(this.rows.length - 1, 0);
    });
    this.addColumn = button("action", () => {
      const column = this.rows[0].length - 1; // the last column stays the last
      this.edit(this.rows.map((row) => row.toSpliced(column, 0, "")));
      this.focus(0, column);
    });
    this.caption = element("span", { class: "aside" });
    const foot = element("div", { class: "foot" }, this.addRow, this.addColumn, this.caption);
    this.scroller = element("div", { class: "scroll" }, this.table);
    this.node = element("div", {}, this.scroller, foot);
  }

  // An edit that Python has not answered yet stays on screen.
  show(sheet, words, pending) {
    Object.assign(this, { sheet, words, rows: splitCells(pending[sheet.name] ?? sheet.value) });
    this.draw();
    // On a narrow screen a new column comes into view, unless that would hide the cell in use.
    const last = sheet.columns.at(-1)?.html[0];
    if (last !== this.lastHeading && !this.table.contains(document.activeElement)) {
      this.scroller.scrollLeft = last ? this.scroller.scrollWidth : 0;
    }
    this.lastHeading = last;
  }

  edit(rows) {
    this.rows = rows;
    this.draw();
    this.onEdit(this.sheet.name, joinCells(rows));
  }

  draw() {
    const { sheet, words, rows } = this;
    this.lines.show([...rows.keys()]);
    setText(this.addRow, words.addRow);
    setText(this.addColumn, words.addColumn);
    setHtml(this.caption, words.caption);
    this.addRow.disabled = rows.length > sheet.maxRows;
    this.addColumn.disabled = rows[0].length >= sheet.maxColumns;
  }

  focus(row, column) {
    this.table.rows[row]?.querySelectorAll("input")[column].select();
  }

  line(row) {
    const node = element("tr");
    const cells = new KeyedList(node, (cell) => cell.join(), ([kind, column]) => {
      return this[kind](row, column);
    });
    const update = () => {
      node.classList.toggle("faded", this.sheet.faded.includes(row));
      cells.show([
        ["rowNumber"],
        ...this.rows[0].map((_, column) => ["textBox", column]),
        ...this.sheet.columns.map((_, column) => ["computed", column]),
      ]);
    };
    return { node, update };
  }

  rowNumber(row) {
    const label = element("span");
    const goBack = () => this.focus(Math.min(row, this.rows.length - 1), 0);
    const remove = removeButton(() => this.edit(this.rows.toSpliced(row, 1)), "ArrowRight", goBack);
    const node = element("th", { scope: row ? "row" : "col" }, remove, label);
    const update = () => {
      setText(label, row ? String(row) : this.words.row);
      setAttributes(remove, { "aria-label": fill(this.words.removeRow, { row }) });
      remove.hidden = !row || this.rows.length <= 2;
    };
    return { node, update };
  }

  textBox(row, column) {
    const box = element("input", { type: "text", autocomplete: "off", maxlength: MAX_LETTERS });
    const without = () => this.rows.map((cells) => cells.toSpliced(column, 1));
    const goBack = () => this.focus(0, Math.min(column, this.rows[0].length - 1));
    const remove = removeButton(() => this.edit(without()), "ArrowDown", goBack);
    const content = row ? box : element("div", {}, box, remove);
    const node = element(row ? "td" : "th", { class: "given" }, content);
    let written;
    box.onchange = () => {
      const text = box.value.trim();
      if (text !== written) this.edit(this.rows.with(row, this.rows[row].with(column, text)));
    };
    box.onkeydown = (event) => {
      if (event.key === "Escape") box.value = written;
      if (event.key === "ArrowUp" && !row) remove.focus();
      if (event.key === "ArrowLeft" && !column && box.selectionEnd === 0) {
        node.parentElement.querySelector(".remove").focus();
      }
      if (!ROWS_DOWN[event.key] || event.isComposing) return;
      event.preventDefault();
      box.onchange();
      this.focus(row + ROWS_DOWN[event.key], column);
    };
    box.onpaste = (event) => {
      const text = event.clipboardData.getData("text/plain");
      if (!SEVERAL_CELLS.test(text.trim())) return;
      event.preventDefault();
      box.value = written;
      this.onEdit(this.sheet.name, withPaste(this.rows, row, column, text));
    };
    const update = () => {
      const { words, rows, sheet } = this;
      // Writing only what changed leaves alone a text that is half typed.
      if (rows[row][column] !== written) box.value = written = rows[row][column];
      const place = { row, column: column + 1 };
      setAttributes(box, {
        "aria-label": fill(row ? words.cell : words.name, place),
        "aria-invalid": sheet.faulty.some((cell) => cell[0] === row && cell[1] === column),
        style: `--letters:${Math.min(written.length, MAX_LETTERS / 2)}`,
      });
      setAttributes(remove, { "aria-label": fill(words.removeColumn, place) });
      remove.hidden = rows[0].length <= 2;
    };
    return { node, update };
  }

  computed(row, column) {
    const node = row ? element("td") : element("th", { scope: "col" });
    const update = () => {
      const { html, isNew } = this.sheet.columns[column];
      setHtml(node, html[row] ?? "");
      node.classList.toggle("new", isNew);
    };
    return { node, update };
  }
}
