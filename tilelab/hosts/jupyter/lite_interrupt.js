// Pyodide reads item 0 of its interrupt buffer every few bytecodes, and raises the signal in it.
// Shared memory would need headers that a static host does not send. So the page makes a blob URL
// for its cells, and revokes it to stop them. A worker can poll one without waiting for the page.

const SIGINT = 2;
const POLL_INTERVAL_MS = 200;
const REPEAT_INTERVAL_MS = 2; // Python ignores the signal where it cannot stop safely

function isRevoked(url) {
  const request = new XMLHttpRequest();
  request.open("GET", url, false);
  try {
    request.send();
    return false;
  } catch {
    return true;
  }
}

export function createInterruptBuffer(url) {
  let isStopped = false;
  let nextPollTime = Date.now() + POLL_INTERVAL_MS;
  return {
    get 0() {
      if (Date.now() < nextPollTime) return 0;
      isStopped ||= isRevoked(url);
      nextPollTime = Date.now() + (isStopped ? REPEAT_INTERVAL_MS : POLL_INTERVAL_MS);
      return isStopped ? SIGINT : 0;
    },
    set 0(_) {},
  };
}
