// Whether Streamlit's connection is up. It says so only in an attribute of its root element.

import { element, setText } from "../../../player/dom.js";

const STATE = "data-test-connection-state";
const PATIENCE_MS = 1500; // a shorter break is not worth a word

export class Connection {
  isUp = true;
  words = "";

  constructor(onReturn) {
    const app = document.querySelector(`[${STATE}]`);
    const notice = document.body.appendChild(element("p", { class: "gb-offline", role: "status" }));
    let timer;
    new MutationObserver(() => {
      if (this.isUp === (app.getAttribute(STATE) === "CONNECTED")) return;
      this.isUp = !this.isUp;
      clearTimeout(timer);
      setText(notice, "");
      if (this.isUp) onReturn();
      else timer = setTimeout(() => setText(notice, this.words), PATIENCE_MS);
    }).observe(app, { attributeFilter: [STATE] });
  }
}
