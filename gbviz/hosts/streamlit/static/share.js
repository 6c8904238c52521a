// The dialog with the link, its QR code, and the controls that the link may hide.

import { element, KeyedList, setAttributes, setText } from "../../../player/dom.js";

export class ShareDialog {
  asked = 0; // only the answer to the newest request is shown

  constructor(ask) {
    this.ask = ask;
    this.texts = {
      title: element("h2", { id: "gb-share-title" }),
      close: element("button", { type: "button" }),
      copy: element("button", { type: "button" }),
      hide: element("legend"),
      hideHelp: element("p"),
      embed: element("summary"),
      step: element("summary"),
    };
    const { title, close, copy, hide, hideHelp, embed } = this.texts;
    this.picture = element("img");
    this.link = element("textarea", { readonly: "", rows: 3 });
    this.iframe = element("textarea", { readonly: "", rows: 3 });
    this.step = element("textarea", { readonly: "", rows: 7 });
    for (const box of [this.link, this.iframe, this.step]) box.onfocus = () => box.select();
    close.onclick = () => this.node.close();
    copy.onclick = () => {
      this.link.select();
      // The newer clipboard interface is missing on plain http, which is what a classroom has.
      if (document.execCommand("copy")) setText(copy, this.words.copied);
      copy.focus();
    };
    this.warnings = new KeyedList(element("div", { role: "status" }), (text) => text, (text) => {
      return { node: element("p", { class: "warning" }, text), update() {} };
    });
    this.boxes = new KeyedList(element("div"), ({ name }) => name, ({ name }) => this.box(name));
    const details = element(
      "div",
      {},
      element("div", { class: "link" }, this.link, copy),
      this.warnings.parent,
      element("fieldset", {}, hide, hideHelp, this.boxes.parent),
      element("details", {}, embed, element("div", { class: "link" }, this.iframe)),
      element("details", {}, this.texts.step, element("div", { class: "link" }, this.step)),
    );
    const sheet = element(
      "div",
      {},
      element("header", {}, title, close),
      element("div", { class: "halves" }, this.picture, details),
    );
    this.node = element("dialog", { "aria-labelledby": title.id }, sheet);
    this.node.onclick = ({ target }) => {
      if (target === this.node) this.node.close(); // the backdrop
    };
    this.node.onkeydown = (event) => event.stopPropagation(); // the board's keys rest meanwhile
  }

  box(name) {
    const input = element("input", { type: "checkbox", value: name });
    const text = element("span");
    input.onchange = () => {
      const ticked = [...this.boxes.parent.querySelectorAll(":checked")];
      this.request({ hide: ticked.map((box) => box.value).join() });
    };
    const update = ({ label, hidden }) => {
      setText(text, label);
      input.checked = hidden;
    };
    return { node: element("label", {}, input, text), update };
  }

  open() {
    const shown = document.querySelectorAll(".gbviz [data-setting]");
    this.controls = [...shown].map((node) => node.dataset.setting);
    this.opening = true;
    this.request();
  }

  request(changes) {
    const address = location.origin + location.pathname;
    this.ask({ changes, sharing: { address, controls: this.controls, asked: ++this.asked } });
  }

  show(sharing, asked, words) {
    if (asked !== this.asked) return;
    this.words = words;
    for (const [name, node] of Object.entries(this.texts)) setText(node, words[name]);
    this.controls = sharing.controls.map(({ name }) => name);
    this.link.value = sharing.url;
    this.step.value = sharing.step;
    setAttributes(this.step, { "aria-label": words.step });
    setAttributes(this.link, { "aria-label": words.link });
    this.iframe.value = sharing.iframe;
    setAttributes(this.iframe, { "aria-label": words.embed });
    this.picture.hidden = !sharing.qr_code;
    if (sharing.qr_code) setAttributes(this.picture, { src: sharing.qr_code, alt: words.qrCode });
    this.warnings.show(sharing.warnings);
    this.boxes.show(sharing.controls);
    if (this.opening) this.node.showModal();
    this.opening = false;
  }
}
