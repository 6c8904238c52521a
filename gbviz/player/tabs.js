// The row of tabs: the page's own, and at its end those that every page has.

import { element, KeyedList, prefersStillness, setAttributes, setText } from "./dom.js";

export function tabRow(open) {
  const node = element("div", { class: "tabs", role: "tablist" });
  let clicked, centred;
  let isNew = true;
  const [own, common] = ["own", "common"].map((name) => {
    const group = node.appendChild(element("div", { class: name, role: "none" }));
    return new KeyedList(group, ([value]) => value, ([value]) => {
      const tab = element("button", { type: "button", role: "tab" });
      const update = ([, label], control, entry) => {
        setText(tab, label);
        const tabindex = value === entry ? 0 : -1;
        setAttributes(tab, { "aria-selected": value === control.value, tabindex });
        tab.onclick = () => open(control, clicked = value);
      };
      return { node: tab, update };
    });
  });
  node.onkeydown = (event) => {
    const all = [...node.querySelectorAll("button")];
    const here = all.indexOf(event.target);
    const next = { ArrowRight: here + 1, ArrowLeft: here - 1, Home: 0, End: -1 }[event.key];
    if (next === undefined) return;
    event.preventDefault();
    all.at(next % all.length).focus();
  };
  // Some tabs wait behind More, which gives them its place when it is pressed.
  const more = element("button", { type: "button", role: "tab", "aria-expanded": false });
  more.tabIndex = -1;
  let isUnfolded = false;
  const update = (control, pending, words) => {
    const { name, label, value, folded } = control;
    const isShown = ([key]) => isUnfolded || key === value || !folded.includes(key);
    const options = control.options.filter(isShown);
    setAttributes(node, { "aria-label": label, "data-setting": name });
    const [entry] = options.find(([key]) => key === value) ?? options[0]; // where Tab stops
    own.show(options.filter(([key]) => !control.common.includes(key)), control, entry);
    common.show(options.filter(([key]) => control.common.includes(key)), control, entry);
    setText(more, words.more);
    if (options.length === control.options.length) more.remove();
    else if (!more.isConnected) own.parent.append(more);
    more.onclick = () => {
      isUnfolded = true;
      update(control, pending, words);
      own.entries.get(folded[0]).node.focus();
    };
    const selected = node.querySelector("[aria-selected=true]");
    if (selected && selected !== centred) {
      centred = selected; // on a phone the row scrolls
      node.scrollLeft += selected.getBoundingClientRect().left - innerWidth / 3;
    }
    // A link to an exercise, say, is about that tab and not about the charts above it.
    const isWanted = clicked === value || (isNew && control.common.includes(value));
    isNew = false;
    if (!isWanted) return;
    clicked = undefined;
    setTimeout(() => reveal(node));
  };
  return { node, update };
}

// Bring the row up to the cursor bar, which stays in view, unless there is room below it already.
function reveal(row) {
  if (row.getBoundingClientRect().bottom < innerHeight / 2) return;
  row.style.scrollMarginTop = `${row.closest(".stage").querySelector(".top").offsetHeight}px`;
  row.scrollIntoView({ behavior: prefersStillness() ? "instant" : "smooth" });
}
