// Small settings in localStorage, keyed by the site's path so that two courses share none.

const KEY_PREFIX = `tilelab:${new URL("..", location.href).pathname}:`;

export function readSetting(name) {
  return localStorage.getItem(KEY_PREFIX + name);
}

export function writeSetting(name, value) {
  localStorage.setItem(KEY_PREFIX + name, value);
}
