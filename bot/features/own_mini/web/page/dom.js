// Finding, making and changing elements.

export const $ = (id) => document.getElementById(id);

// Roles and labels are set as attributes, since Firefox before 119 has no properties for them.
export function element(tag, attributes = {}, ...children) {
  const made = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  made.append(...children); // strings go in as text, never as markup
  return made;
}

// Text that is the same is left alone, or a screen reader would say it again.
export function setText(target, text) {
  if (target.textContent !== text) target.textContent = text;
}

// Acts as the finger lands, not as it lifts, so that fast thumbs that overlap lose no key.
export function onPress(target, act) {
  let wasPressed = false;
  target.addEventListener("pointerdown", (event) => {
    wasPressed = true;
    if (event.button === 0) act();
  });
  target.addEventListener("mousedown", (event) => event.preventDefault()); // or it would take the focus from the grid
  target.addEventListener("click", (event) => {
    if (event.detail === 0 && !wasPressed) act(); // from a keyboard or a screen reader
    wasPressed = false;
  });
  // A tap's click goes to whatever is under the finger as it lifts, and by then the result may have opened there.
  target.addEventListener("touchend", (event) => {
    if (event.cancelable) event.preventDefault();
    wasPressed = false;
  });
  target.addEventListener("keydown", () => (wasPressed = false));
  return target;
}
