// The member's settings, each tied to its checkbox and kept in their browser.

import { $ } from "./dom.js";
import { kept } from "./kept.js";

export const settings = {};

function bind(id, byDefault, apply) {
  $(id).checked = kept.get(id) ?? byDefault;
  apply($(id).checked);
  $(id).addEventListener("change", () => {
    kept.set(id, $(id).checked);
    apply($(id).checked);
  });
}

bind("skip-filled", true, (isOn) => (settings.skipFilled = isOn));
bind("jump", true, (isOn) => (settings.jump = isOn));
bind("dark", matchMedia("(prefers-color-scheme: dark)").matches, (isOn) => {
  document.documentElement.className = isOn ? "dark" : "light";
});
