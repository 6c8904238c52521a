// The buttons beside the navigation. Python changes the link, and answers with what to show.

import { element, KeyedList, setAttributes, setText } from "../../../player/dom.js";
import { ShareDialog } from "./share.js";

const ICONS = {
  language: "M10 2a8 8 0 1 0 0 16 8 8 0 0 0 0-16c-4.5 4-4.5 12 0 16 4.5-4 4.5-12 0-16M2 10h16",
  present: "M1.5 3h17M3 3v10h14V3M10 13v2l-3.5 3M10 15l3.5 3M6.5 10l2.5-3 2 2 2.5-3",
  share: "M3 3h5v5H3zM12 3h5v5h-5zM3 12h5v5H3zM12 15v-3h3M17 14v3h-3",
};

const shown = new WeakMap();

export function showPageButtons({ parentElement, data, setTriggerValue }) {
  if (!shown.has(parentElement)) shown.set(parentElement, new PageButtons(parentElement));
  shown.get(parentElement).show(data, (request) => setTriggerValue("request", request));
}

function icon(name) {
  const node = element("span", { "aria-hidden": true });
  node.innerHTML = `<svg viewBox="0 0 20 20"><path d="${ICONS[name]}"/></svg>`;
  return node;
}

class PageButtons {
  constructor(parent) {
    // The list of languages lies unseen over its short label, and opens with the full names.
    this.code = element("span", { "aria-hidden": true });
    this.select = element("select");
    this.options = new KeyedList(this.select, ([code]) => code, ([code, name]) => {
      return { node: element("option", { value: code, lang: code }, name), update() {} };
    });
    this.select.onchange = () => this.ask({ changes: { lang: this.select.value } });
    this.present = element("button", { type: "button", class: "present" }, icon("present"));
    this.shareLabel = element("span", { class: "word" });
    this.share = element("button", { type: "button" }, icon("share"), this.shareLabel);
    this.dialog = new ShareDialog((request) => this.ask(request));
    this.share.onclick = () => this.dialog.open();
    const language = element("label", {}, icon("language"), this.code, this.select);
    const parts = [language, this.present, this.share, this.dialog.node];
    parent.append(element("div", { class: "gb-page-buttons" }, ...parts));
  }

  show({ language, languages, present, sharing, asked, words }, ask) {
    this.ask = ask;
    const here = document.querySelector(".st-key-navigation a[disabled]");
    if (here !== this.here) here?.scrollIntoView({ block: "nearest", inline: "center" });
    this.here = here;
    document.documentElement.lang = language;
    document.documentElement.toggleAttribute("data-present", present);
    this.options.show(Object.entries(languages));
    this.select.value = language;
    this.present.onclick = () => ask({ changes: { present: present ? "0" : "1" } });
    setText(this.code, language.toUpperCase());
    setText(this.shareLabel, words.share);
    for (
      const [name, node] of Object.entries({
        language: this.select,
        present: this.present,
        share: this.share,
      })
    ) {
      setAttributes(node, { "aria-label": words[name], title: words[name] });
    }
    setAttributes(this.present, { "aria-pressed": present });
    this.dialog.show(sharing, asked, words);
  }
}
