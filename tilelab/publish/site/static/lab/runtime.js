// Pyodide's lock file, extended with the site's wheels, and the download of what a kernel needs.

export async function fetchChecked(url, options) {
  const response = await fetch(url, options).catch(() => null);
  if (!response?.ok) throw new Error(`${url} could not be downloaded.`);
  return response;
}

/** Return the kernel plugin's settings, and the URL of each file that a new kernel loads. */
export async function resolveRuntime(site) {
  const pyodideUrl = new URL(site.pyodideUrl, location.href).href;
  const lockFile = await (await fetchChecked(pyodideUrl + site.lockFileName)).json();
  for (const [name, entry] of Object.entries(site.lockEntries)) {
    lockFile.packages[name] = { ...entry, file_name: new URL(entry.file_name, location.href).href };
  }
  const required = new Set(site.kernelPackages);
  for (const name of required) {
    for (const dependency of lockFile.packages[name].depends) {
      required.add(dependency.toLowerCase().replace(/[-_.]+/g, "-"));
    }
  }
  const wheelNames = [...required].map((name) => lockFile.packages[name].file_name);
  return {
    fileUrls: [...site.coreFileNames, ...wheelNames].map((name) => new URL(name, pyodideUrl).href),
    kernelSettings: {
      pyodideUrl: `${pyodideUrl}pyodide.mjs`,
      loadPyodideOptions: {
        lockFileContents: lockFile,
        packageBaseUrl: pyodideUrl,
        packages: site.kernelPackages,
        env: { PYTHONSTARTUP: site.startupPath },
      },
    },
  };
}

/**
 * Download `urls` into the HTTP cache, where the kernel's worker finds them.
 * Calls `reportProgress(finishedFileCount, byteCount)` as data arrives.
 */
export async function prefetchFiles(urls, reportProgress) {
  let finishedFileCount = 0;
  let byteCount = 0;
  async function prefetchFile(url) {
    const reader = (await fetchChecked(url)).body.getReader();
    for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
      byteCount += chunk.value.length;
      reportProgress(finishedFileCount, byteCount);
    }
    reportProgress(++finishedFileCount, byteCount);
  }
  await Promise.all(urls.map(prefetchFile));
}
