// What a student has done, kept in this browser. Python marks each deed in the page as a <data>.
//
// The stored format, version 1: { version, places: { course: address }, items: { key: entry } },
// where an entry is { state, answer, variant }.

import { element, setAttributes, setText } from "./dom.js";
import { download } from "./saving.js";

const NAME = "gbviz-progress";
const VERSION = 1;

function load() {
  try {
    const stored = JSON.parse(localStorage.getItem(NAME));
    if (stored?.version > VERSION || (stored?.places && stored.items)) return stored;
  } catch {
    // Storage that is blocked or damaged counts as empty.
  }
  return { version: VERSION, places: {}, items: {} };
}

function edit(change) {
  const stored = load();
  if (stored.version !== VERSION) return; // a later release's, which is not ours to rewrite
  change(stored);
  try {
    localStorage.setItem(NAME, JSON.stringify(stored));
  } catch {
    // Then nothing is kept, and the page works as before.
  }
}

// A first prediction stands, and a solution that was shown is not solved by typing it in.
function replaces(entry, old) {
  if (!old || old.state === "tried" || (old.state === "seen" && !old.answer)) return true;
  return old.state === "shown" && entry.state === "solved" && entry.variant !== old.variant;
}

export class Progress {
  constructor(root) {
    this.root = root;
    root.addEventListener("click", ({ target }) => {
      if (target.dataset.progress === "sheet") this.saveSheet();
      if (target.dataset.progress === "clear" && confirm(this.words.sure)) {
        localStorage.removeItem(NAME);
        this.tick();
        this.offer();
      }
    });
  }

  get words() {
    return JSON.parse(this.root.querySelector("[data-words]").dataset.words);
  }

  // After each frame. It touches the storage only when something new is on the screen.
  follow() {
    const deeds = [...this.root.querySelectorAll(".stage data")].map((node) => node.value);
    const here = this.root.querySelector("[data-here]")?.dataset;
    const seen = [deeds, here?.here].join();
    if (seen !== this.seen && (deeds.length || here)) {
      edit(({ places, items }) => {
        if (here) places[here.course] = here.here;
        for (const { key, ...entry } of deeds.map((deed) => JSON.parse(deed))) {
          if (replaces(entry, items[key])) items[key] = entry;
        }
      });
    }
    this.seen = seen;
    if (this.root.querySelector("[data-continue]") !== this.offered) this.offer();
  }

  // "Start the course" becomes "Continue".
  offer() {
    const holder = (this.offered = this.root.querySelector("[data-continue]"));
    if (!holder) return;
    const link = holder.firstChild;
    const start = (holder.start ??= [link.getAttribute("href"), link.textContent]);
    const place = load().places?.[holder.dataset.course];
    const [href, text] = place?.startsWith?.("./") ? [place, holder.dataset.continue] : start;
    setAttributes(link, { href });
    setText(link, text);
  }

  tick() {
    const { items = {} } = load();
    for (const item of this.root.querySelectorAll("[data-key]")) {
      const state = items[item.dataset.key]?.state ?? "";
      setAttributes(item, { "data-state": state, title: this.words[state] ?? "" });
    }
  }

  saveSheet() {
    const [{ items = {} }, { words }] = [load(), this];
    const row = (tag, ...cells) =>
      element("tr", {}, ...cells.map((cell) => element(tag, {}, cell)));
    const listed = [...this.root.querySelectorAll("[data-key]")];
    const titles = new Map(listed.map((item) => [item.dataset.key, item.textContent]));
    const rows = [...titles].filter(([key]) => items[key]).map(([key, title]) => {
      const { state, answer, variant } = items[key];
      const task = variant ? `${title} (${words.variant} ${variant})` : title;
      return row("td", task, answer, words[state]);
    });
    const style = "body{font:1rem system-ui;margin:3vw}table{border-collapse:collapse}" +
      "td,th{padding:.3rem 2vw .3rem 0;border-bottom:1px solid #ccc;text-align:left}";
    const page = element(
      "html",
      { lang: document.documentElement.lang },
      element("meta", { charset: "utf-8" }),
      element("meta", { name: "viewport", content: "width=device-width" }),
      element("title", {}, words.title),
      element("style", {}, style),
      element("h1", {}, words.title),
      element("p", { contenteditable: "" }, `${words.name}: ____________________`),
      element("table", {}, row("th", ...words.headings), ...rows),
    );
    download(new Blob(["<!doctype html>", page.outerHTML]), "answer-sheet.html");
  }
}
