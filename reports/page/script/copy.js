// A button that copies a command.
import {el} from "./dom.js";

export function copyButton(code) {
  const button = el("button", {onclick: copy, onblur: () => say("Copy"), "aria-live": "polite"}, "Copy");

  function say(text) {
    button.textContent = text;
  }

  async function copy() {
    try {
      await navigator.clipboard.writeText(code.textContent);
      say("Copied");
    } catch (refusal) {
      // A page that is served over plain HTTP has no clipboard.
      getSelection().selectAllChildren(code);
      say("Selected");
    }
  }

  return button;
}
