// Keeps the files that a game writes, such as a high score, in localStorage. Each changed file is
// one item: its bytes in base64, or DELETED. Unchanged files always come from the page's archive.

const KEY_PREFIX = `tilelab-game:${location.pathname}:`;
const DELETED = "-";
const SCAN_INTERVAL_MS = 1000;

function listStoredPaths() {
  try {
    const keys = Object.keys(localStorage).filter((key) => key.startsWith(`${KEY_PREFIX}/`));
    return keys.map((key) => key.slice(KEY_PREFIX.length));
  } catch {
    return []; // a sandboxed frame or a privacy setting denies localStorage
  }
}

function restoreFile(fileSystem, path) {
  const value = localStorage.getItem(KEY_PREFIX + path);
  if (value !== DELETED) {
    fileSystem.mkdirTree(path.slice(0, path.lastIndexOf("/")));
    fileSystem.writeFile(
      path,
      Uint8Array.from(atob(value), (character) => character.charCodeAt(0)),
    );
  } else if (fileSystem.analyzePath(path).exists) {
    fileSystem.unlink(path);
  }
}

// Returns a Map from the path of each file under `directory` to a string that changes with it.
function scanVersions(fileSystem, directory, versions = new Map()) {
  for (const name of fileSystem.readdir(directory)) {
    if ([".", "..", "__pycache__"].includes(name)) continue;
    const path = `${directory}/${name}`;
    const { mode, ino, size, mtime } = fileSystem.lstat(path);
    if (fileSystem.isDir(mode)) scanVersions(fileSystem, path, versions);
    else if (fileSystem.isFile(mode)) versions.set(path, `${ino} ${size} ${mtime.getTime()}`);
  }
  return versions;
}

function encodeBase64(bytes) {
  const chunkLength = 8192; // a call takes a limited number of arguments
  let text = "";
  for (let start = 0; start < bytes.length; start += chunkLength) {
    text += String.fromCharCode(...bytes.subarray(start, start + chunkLength));
  }
  return btoa(text);
}

// Restores the stored files, and from then on stores each change. `element` holds a status text
// and the button that deletes them, which also recovers a game that cannot read its saved files.
export function persistDirectory(fileSystem, directory, element) {
  let isEnabled = true;
  element.querySelector("button").onclick = () => {
    if (!confirm("Delete all that this game has saved, and restart it?")) return;
    isEnabled = false;
    for (const path of listStoredPaths()) localStorage.removeItem(KEY_PREFIX + path);
    location.reload();
  };
  fileSystem.mkdirTree(directory);
  for (const path of listStoredPaths()) {
    element.hidden = false;
    restoreFile(fileSystem, path);
  }
  let versions = scanVersions(fileSystem, directory);

  function storeFile(path) {
    element.hidden = false;
    try {
      const value = versions.has(path) ? encodeBase64(fileSystem.readFile(path)) : DELETED;
      localStorage.setItem(KEY_PREFIX + path, value);
    } catch {
      const name = path.slice(directory.length + 1);
      element.firstChild.textContent = `This browser could not save ${name}: its storage is full or turned off.`;
    }
  }
  function storeChanges() {
    if (!isEnabled) return;
    const oldVersions = versions;
    versions = scanVersions(fileSystem, directory);
    for (const path of new Set([...oldVersions.keys(), ...versions.keys()])) {
      if (versions.get(path) !== oldVersions.get(path)) storeFile(path);
    }
  }
  setInterval(storeChanges, SCAN_INTERVAL_MS);
  document.addEventListener("visibilitychange", storeChanges);
  window.addEventListener("pagehide", storeChanges);
}
