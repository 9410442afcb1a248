// Written in ES5, and not as a module, so that it runs in a browser too old for the rest of the page.

window.isSupportedBrowser = Boolean(window.HTMLDialogElement && Array.prototype.at && Object.hasOwn);

if (!window.isSupportedBrowser) {
  document.getElementById("cover-text").textContent =
    "This browser is too old for the puzzle. It needs iOS or Safari 15.4, Firefox 98 or Chrome 93, or a later one.";
}
