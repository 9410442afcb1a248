// What the browser keeps between visits. It may refuse to. The page then still works, and only forgets on a reload.

function attempt(use) {
  try {
    return use();
  } catch {
    return undefined;
  }
}

export const kept = {
  get: (key) => attempt(() => JSON.parse(localStorage.getItem(key))),
  set: (key, value) => attempt(() => localStorage.setItem(key, JSON.stringify(value))),
  remove: (key) => attempt(() => localStorage.removeItem(key)),
  keys: () => attempt(() => Object.keys(localStorage)) ?? [],
};
