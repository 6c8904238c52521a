// Beside the list of data sets, a button that opens them as small pictures. `thumbnails` comes with
// the script (see data/built_in/thumbnails.py), so no reply has to carry it.

import { element, setAttributes } from "./dom.js";

const TABLE = "eemeueemmmumeumuuu"; // a grid of dots, for data that has no picture

function picture(name) {
  const place = (letter) => letter.charCodeAt() - "a".charCodeAt();
  const dot = ([x, y]) => `M${place(x)} ${25 - place(y)}h0`;
  const paths = (thumbnails[name] ?? [TABLE]).map((dots) =>
    `<path d="${dots.match(/../g).map(dot).join("")}"/>`
  );
  const node = element("span", { class: "thumbnail", "aria-hidden": true });
  node.innerHTML = `<svg viewBox="-2 -2 29 29" preserveAspectRatio="none">${paths.join("")}</svg>`;
  return node;
}

// The gallery only works the control's own list.
export function withGallery({ node, update }) {
  const select = node.querySelector("select");
  const opener = element("button", { type: "button", class: "opener" });
  const sheet = element("div", { class: "gallery", popover: "", role: "group" });
  const tile = ({ value, text, selected }) => {
    const node = element(
      "button",
      { type: "button", "aria-pressed": selected },
      picture(value),
      text,
    );
    node.autofocus = selected;
    node.onclick = () => {
      sheet.hidePopover();
      if (selected) return;
      select.value = value;
      select.dispatchEvent(new Event("change"));
    };
    return node;
  };
  opener.popoverTargetElement = sheet;
  sheet.onbeforetoggle = ({ newState }) => {
    if (newState === "open") sheet.replaceChildren(...[...select.options].map(tile));
  };
  // The arrow keys would otherwise step the cursor behind it.
  sheet.onkeydown = (event) => {
    const side = { ArrowLeft: "previous", ArrowRight: "next" }[event.key];
    if (!side) return;
    event.stopPropagation();
    event.target[`${side}Sibling`]?.focus();
  };
  select.after(opener, sheet);
  let shown;
  const updateBoth = (control, pending, words) => {
    update(control, pending, words);
    setAttributes(opener, { "aria-label": words.gallery, title: words.gallery });
    setAttributes(sheet, { "aria-label": words.gallery });
    if (shown !== select.value) opener.replaceChildren(picture(shown = select.value));
  };
  return { node, update: updateBoth };
}
