// Loads Pyodide with progress, from a web server or, after a double click, from the disk.

// Of the uncompressed runtime, NumPy and Pillow. Content-Length gives only the compressed size.
const APPROXIMATE_RUNTIME_BYTES = 18e6;
const MIME_TYPES = { mjs: "text/javascript", wasm: "application/wasm" };

// A file:// page may not fetch a file or import a module, but it may run a classic script.
// `tilelab export --pyodide` writes one beside each file, which passes it on as a data URL.
function fetchThroughScript(url) {
  return new Promise((resolve, reject) => {
    const script = document.createElement("script");
    script.src = `${url}.js`;
    script.addEventListener("file", (/** @type {CustomEvent} */ event) =>
      resolve(fetch(event.detail)),
    );
    script.onerror = reject;
    script.onload = () => script.remove();
    document.head.append(script);
  });
}

// The response gets its MIME type here, since many static hosts know neither .mjs nor .wasm.
async function fetchRuntimeFile(url, countBytes) {
  const request = url.protocol === "file:" ? fetchThroughScript(url) : fetch(url);
  const response = await request.catch(() => null);
  if (!response?.ok) {
    const remedy =
      url.protocol === "file:" || url.origin === location.origin
        ? "Keep the pyodide directory beside this page."
        : "Check your internet connection, and reload the page.";
    throw new Error(`Python could not be loaded from ${url}\n${remedy}`);
  }
  const counter = new TransformStream({
    transform(chunk, controller) {
      countBytes(chunk.length);
      controller.enqueue(chunk);
    },
  });
  const type = MIME_TYPES[url.pathname.split(".").at(-1)] ?? "application/octet-stream";
  const blob = await new Response(response.body.pipeThrough(counter)).blob();
  return blob.slice(0, blob.size, type);
}

// Returns a started Pyodide with `packageNames` installed. `reportProgress` gets 0 to 1.
export async function loadRuntime(baseUrl, packageNames, reportProgress) {
  const indexUrl = new URL(baseUrl, location.href);
  const downloads = new Map();
  let byteCount = 0;
  const download = (name) => {
    const url = new URL(name, indexUrl);
    const blob = fetchRuntimeFile(url, (count) => {
      byteCount += count;
      reportProgress(Math.min(byteCount / APPROXIMATE_RUNTIME_BYTES, 1));
    });
    downloads.set(url.href, blob);
    return blob;
  };
  const importModule = async (name) => import(URL.createObjectURL(await download(name)));
  const coreFiles = [download("pyodide.asm.wasm"), download("python_stdlib.zip")];
  const [lockFile, loader, interpreter] = await Promise.all([
    download("pyodide-lock.json").then(async (blob) => JSON.parse(await blob.text())),
    importModule("pyodide.mjs"),
    importModule("pyodide.asm.mjs"),
  ]);
  const wheels = packageNames.map((name) => download(lockFile.packages[name].file_name));

  // Pyodide fetches these files itself, and hangs if one fails: so hand it ours, and watch them.
  const originalFetch = window.fetch;
  window.fetch = async (url, options) => {
    const blob = downloads.get(String(url));
    return blob ? new Response(await blob) : originalFetch(url, options);
  };
  try {
    const starting = loader.loadPyodide({
      indexURL: indexUrl.href,
      packageBaseUrl: indexUrl.href,
      lockFileContents: lockFile,
      createPyodideModule: interpreter.default,
      packages: packageNames,
    });
    const [pyodide] = await Promise.all([starting, ...coreFiles, ...wheels]);
    return pyodide;
  } finally {
    window.fetch = originalFetch;
  }
}

// The page's archive is a zip file without compression, gzipped as a whole and base64-encoded.
export async function decodeArchive(text) {
  const { body } = await fetch(`data:application/gzip;base64,${text}`);
  return new Response(body.pipeThrough(new DecompressionStream("gzip"))).arrayBuffer();
}
