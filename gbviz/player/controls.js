// One kind of input for each kind of setting. Each returns { node, update(control, link, words) }.

import { element, KeyedList, setAttributes, setText } from "./dom.js";
import { withGallery } from "./gallery.js";
import { nearest } from "./playback.js";
import { tabRow } from "./tabs.js";

const DWELL_MS = 80; // a mouse that only crosses a slider is not reaching for it

let lastId = 0;

// The label, help and note around an input.
function field(kind, input, ...others) {
  input.id = `gb-input-${++lastId}`;
  const label = element("label", { for: input.id });
  const help = element("p", { class: "help", id: `${input.id}-help`, hidden: "" });
  const about = element("button", { type: "button", class: "about", "aria-expanded": false }, "?");
  const note = element("p", { class: "note" });
  about.onclick = () => setAttributes(about, { "aria-expanded": !(help.hidden = !help.hidden) });
  input.setAttribute("aria-describedby", help.id);
  const name = element("span", { class: "name" }, label, about);
  const node = element("div", { class: `control ${kind}` }, name, input, ...others, help, note);
  const describe = (control, words) => {
    setAttributes(node, { "data-setting": control.name });
    setText(label, control.label);
    setText(help, control.help);
    setText(note, control.note);
    setAttributes(about, { "aria-label": words.help.replace("{label}", control.label) });
    about.hidden = !control.help;
  };
  return { node, describe };
}

const setTo = (control, value) => ({ ...control.also, [control.name]: value });

function stopsOf({ ticks, min, max, step }) {
  const length = Math.floor((max - min) / step + 1e-9) + 1;
  return ticks ?? Array.from({ length }, (_, i) => Number((min + i * step).toPrecision(12)));
}

export function slider(change) {
  const range = element("input", { type: "range" });
  const box = element("input", { type: "text", inputmode: "decimal", autocomplete: "off" });
  const { node, describe } = field("slider", range, box);
  let control, dragging, typing;
  const value = () => (control.ticks ? control.ticks[range.value] : range.value);
  const showValue = (shown) => {
    if (!typing) box.value = shown;
    if (!dragging) range.value = control.ticks ? nearest(control.ticks, Number(shown)) : shown;
    setAttributes(range, { "aria-valuetext": shown });
    range.style.setProperty("--filled", (range.value - range.min) / (range.max - range.min || 1));
  };
  const send = (when) => {
    const chosen = value();
    showValue(chosen);
    change(setTo(control, chosen), when);
  };
  let index, dwelling;
  const reach = (isMoving) => {
    const [before, stops] = [index, stopsOf(control)];
    index = nearest(stops, Number(value()));
    const direction = (isMoving && Math.sign(index - before)) || 0;
    change.follow?.({ name: control.name, also: control.also, stops, index, direction });
  };
  range.onfocus = () => reach(false);
  range.onpointerenter = ({ pointerType }) => {
    dwelling = setTimeout(range.onfocus, pointerType === "mouse" ? DWELL_MS : 0);
  };
  range.onpointerleave = () => clearTimeout(dwelling);
  let byKey = false;
  range.onkeydown = () => (byKey = true);
  range.onpointerdown = () => ([byKey, dragging] = [false, true]);
  range.onpointerup = range.onpointercancel = range.onblur = () => (dragging = false);
  range.oninput = () => {
    send("never");
    reach(true);
  };
  range.onchange = () => send(byKey ? "soon" : "now");
  box.oninput = () => (typing = true);
  box.onblur = () => (typing = false);
  box.onchange = () => {
    typing = false;
    change(setTo(control, box.value.trim() || null), "now");
  };
  const update = (latest, pending, words) => {
    control = latest;
    describe(control, words);
    const { min, max, step, ticks, label } = control;
    setAttributes(range, ticks ? { min: 0, max: ticks.length - 1, step: 1 } : { min, max, step });
    setAttributes(range, { "aria-label": label });
    setAttributes(box, { "aria-label": words.exact.replace("{label}", label) });
    showValue(pending[control.name] ?? control.value);
  };
  return { node, update, showValue };
}

// A select, checkbox or text box: `read` and `write` move its value.
function simple(kind, input, change, read, write, ...others) {
  const { node, describe } = field(kind, input, ...others);
  const update = (control, pending, words) => {
    describe(control, words);
    write(pending[control.name] ?? control.value, control);
    input.onchange = () => change(setTo(control, read()), "now");
  };
  return { node, update };
}

function choice(change) {
  const select = element("select");
  const options = new KeyedList(select, ([value]) => value, ([value]) => {
    const node = element("option", { value });
    return { node, update: ([, label]) => setText(node, label) };
  });
  return simple("choice", select, change, () => select.value, (value, control) => {
    options.show(control.options);
    if (select.value !== value) select.value = value;
  });
}

function flag(change) {
  const box = element("input", { type: "checkbox" });
  return simple(
    "flag",
    box,
    change,
    () => Number(box.checked),
    (value) => (box.checked = value === "1"),
  );
}

function text(change) {
  const box = element("input", { type: "text", autocomplete: "off" });
  let written;
  // Leaving the box sends its text, so the button has only to be there for those with no Enter key.
  const button = element("button", { type: "button", class: "primary" });
  const write = (value, control) => {
    setText(button, control.submit);
    button.hidden = !control.submit;
    if (value !== written) box.value = written = value;
  };
  return simple("text", box, change, () => box.value, write, button);
}

function action(change) {
  const node = element("button", { type: "button", class: "action" });
  const update = (control) => {
    setText(node, control.label);
    const [name, ...others] = Object.keys(control.changes);
    if (name && !others.length) setAttributes(node, { "data-setting": name });
    const isFile = control.kind === "download";
    node.classList.toggle("download", isFile);
    node.onclick = () => (isFile ? change.download(control.name) : change(control.changes, "now"));
  };
  return { node, update };
}

function tabs(change) {
  return tabRow((control, value) => change(setTo(control, value), "now"));
}

const KINDS = { slider, choice, flag, text, action, download: action, tabs };

export function controlList(parent, change) {
  const keyOf = (control) => `${control.kind} ${control.name} ${control.pictured}`;
  return new KeyedList(parent, keyOf, (control) => {
    const entry = KINDS[control.kind](change);
    return control.pictured ? withGallery(entry) : entry;
  });
}
