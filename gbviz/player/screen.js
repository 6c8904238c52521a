// The board's layout: a rail of controls, the cursor bar, the panels and the tabs.

import { controlList } from "./controls.js";
import { CursorBar } from "./cursor.js";
import { element, KeyedList, setAttributes, setHtml, setText } from "./dom.js";
import { panelList } from "./panels.js";
import { Progress } from "./progress.js";

const PLACES = ["main", "tabs", "in tab"]; // any other place is the title of a folded group

const div = (name, ...children) => element("div", { class: name }, ...children);

export class Screen {
  constructor(parent, player) {
    this.player = player;
    const change = (changes, when) => player.change(changes, when);
    change.download = (file) => player.request({ file });
    change.follow = (hand) => player.guesses.follow(hand);
    parent.append(element("style", {}, styles));

    this.title = element("h1");
    this.lead = element("p", { class: "lead" });
    this.guide = div("guide");
    this.contents = div("contents");
    this.card = element("section", { class: "card", tabindex: -1, hidden: "" });
    this.headline = element("p", { class: "headline" });
    this.places = PLACES.map((place) =>
      controlList(div(`controls ${place.replace(" ", "-")}`), change)
    );
    this.groups = new KeyedList(div("groups"), (title) => title, (title) => group(title, change));
    this.notices = new KeyedList(element("div", { role: "alert" }), (text) => text, notice);
    this.bar = new CursorBar(player);
    this.keys = element("div", { id: "gb-chart-keys" });
    const status = element("div", { role: "status" });
    const handlers = {
      change,
      edit: (name, value) => change({ [name]: value }, "now"),
      pick: (name, value) => handlers.edit(name, player.link[name] === `${value}` ? null : value),
      // Appended to the newest link, so that a click is kept even if the last is still on its way.
      mark: ({ appends, tool }, place) => {
        const click = [player.link[tool] ?? "", ...place.map((share) => Number(share.toFixed(4)))];
        handlers.edit(appends, `${player.link[appends] ?? ""}~${click.join("_")}`);
      },
      labelOf: (name) => player.board.labels[name] ?? name,
      keysId: this.keys.id,
      status,
    };
    this.panels = panelList(div("panels"), handlers);
    this.tabPanels = panelList(div("panels"), handlers);

    const [main, tabs, inTab] = this.places.map((list) => list.parent);
    const rail = div(
      "rail",
      this.title,
      this.lead,
      this.guide,
      this.contents,
      div("dock", main, this.groups.parent),
    );
    const top = div("top", this.bar.node, this.headline);
    const stage = div(
      "stage",
      this.notices.parent,
      this.card,
      top,
      this.panels.parent,
      tabs,
      inTab,
      this.tabPanels.parent,
    );
    this.node = parent.appendChild(div("gbviz", rail, stage, div("chart-keys", status, this.keys)));
    this.progress = new Progress(this.node);
    this.node.onclick = (event) => {
      // A card's next button takes the place of its last, so a double click would press both.
      if (event.detail > 1 && event.target.closest(".card nav")) return event.preventDefault();
      if (event.target.matches("[data-copy]")) copy(event.target.nextElementSibling);
      if (event.target.dataset.file) change.download(event.target.dataset.file);
      const changes = event.target.closest("[data-set]")?.dataset.set;
      if (changes) change(JSON.parse(changes), "now");
      const decision = event.target.closest("[data-decision]")?.dataset.decision;
      if (decision && event.detail < 2) player.request({ decision });
      const link = event.target.closest('a[href^="./"]');
      if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
      event.preventDefault();
      link.closest("[popover]")?.hidePopover();
      player.open(link.getAttribute("href"));
    };
  }

  get isConnected() {
    return this.node.isConnected;
  }

  set busy(busy) {
    setAttributes(this.node, { "aria-busy": busy });
  }

  showBoard(board, link) {
    // A value that the visitor has changed since this board was asked for stays as they set it.
    const pending = Object.fromEntries(
      Object.entries(link).filter(([name, value]) => board.link[name] !== value),
    );
    const placed = (place) => board.controls.filter((control) => control.place === place);
    const groups = new Set(
      board.controls.map((control) => control.place).filter((place) => !PLACES.includes(place)),
    );
    this.dark = board.dark;
    this.pending = pending;
    this.spotlight = board.spotlight;
    setAttributes(this.headline, { "aria-live": board.stepwise ? "polite" : "off" });
    setText(this.keys, board.words.chartKeys);
    setText(this.title, board.title);
    setText(this.lead, board.lead);
    setHtml(this.guide, board.guide);
    this.putTabsFirst(board.tabsFirst);
    this.node.classList.toggle("focused", board.focused);
    this.notices.show([...new Set(board.notices)]);
    this.places.forEach((list, index) => list.show(placed(PLACES[index]), pending, board.words));
    this.groups.show([...groups], placed, pending, board.words);
    this.bar.show(board, pending);
    if (!this.theme) this.followTheme();
  }

  showContents(html) {
    setHtml(this.contents, html);
    this.contents.firstChild.onbeforetoggle = () => {
      const { link } = this.player;
      this.progress.tick();
      for (const item of this.contents.querySelectorAll("a")) {
        const isOpen = [...new URL(item.href).searchParams].every(([k, v]) => link[k] === v);
        setAttributes(item, { "aria-current": isOpen });
      }
    };
  }

  putTabsFirst(first) {
    if (first === this.node.classList.contains("tabs-first")) return;
    this.node.classList.toggle("tabs-first", first);
    if (first) this.tabPanels.parent.after(this.panels.parent);
    else this.places[PLACES.indexOf("tabs")].parent.before(this.panels.parent);
  }

  showCard(card, pool) {
    const isNew = card && card.id !== this.card.dataset.card;
    setAttributes(this.card, { "data-card": card?.id ?? "" });
    setHtml(this.card, card ? pool[card.html] : "");
    if (this.card.hidden !== !card) this.card.hidden = !card;
    if (!isNew) return;
    this.card.focus({ preventScroll: true });
    requestAnimationFrame(() => {
      const tab = this.node.querySelector(".tabs-first [role=tab][aria-selected=true]");
      tab?.scrollIntoView({ block: "nearest", inline: "center" });
      this.card.scrollIntoView();
    });
  }

  showFrame(frame, pool) {
    const isRearranged = frame.card?.id !== this.latest?.[0].card?.id;
    this.latest = [frame, pool];
    this.showCard(frame.card, pool);
    setHtml(this.headline, frame.headline);
    this.panels.show(frame.panels, isRearranged, pool, this.theme, this.pending);
    this.tabPanels.show(frame.tabPanels, isRearranged, pool, this.theme, this.pending);
    for (const list of [this.panels, this.tabPanels]) {
      for (const panel of list.parent.children) {
        panel.classList.toggle("spotlight", this.spotlight.includes(panel.dataset.panel));
      }
    }
    this.bar.markEnds(frame.position);
    this.progress.follow();
  }

  followTheme() {
    const style = getComputedStyle(this.node);
    const isDark = Number(style.color.match(/\d+/)[0]) > 128; // light text means a dark page
    this.theme = {
      name: isDark ? "dark" : "light",
      colours: isDark ? this.dark : {},
      font: style.fontFamily,
    };
    this.node.style.colorScheme = this.theme.name;
    for (const [light, dark] of Object.entries(this.dark)) {
      this.node.style.setProperty(`--c${light.slice(1)}`, isDark ? dark : light);
    }
    if (this.latest) this.showFrame(...this.latest);
  }
}

function group(title, change) {
  const list = controlList(div("controls"), change);
  const node = element("details", {}, element("summary", {}, title), list.parent);
  return { node, update: (_, placed, ...context) => list.show(placed(title), ...context) };
}

// The newer clipboard interface is missing on plain http, which is what a classroom has.
function copy(node) {
  getSelection().selectAllChildren(node);
  document.execCommand("copy");
}

function notice(text) {
  return { node: element("p", { class: "warning" }, text), update() {} };
}
