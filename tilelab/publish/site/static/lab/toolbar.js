// The Download, Restore and Update buttons.

import { synchronizeDocuments } from "./documents.js";
import { runKernelCommand } from "./kernel.js";
import { hideProgress, showNotice, showProgress } from "./messages.js";
import { readSetting, writeSetting } from "./storage.js";

const getElement = (name) => document.getElementById(`tilelab-${name}`);

function setButtonsEnabled(isEnabled) {
  for (const button of getElement("toolbar").querySelectorAll("button"))
    button.disabled = !isEnabled;
}

/** Run `action` on saved documents, and show the text that it returns or its error. */
async function runAction(app, progressText, action) {
  setButtonsEnabled(false);
  getElement("notice").hidden = true;
  showProgress(progressText);
  try {
    await synchronizeDocuments(app);
    showNotice(await action());
  } catch (error) {
    showNotice(error.message);
  } finally {
    hideProgress();
    setButtonsEnabled(true);
  }
}

async function downloadWork(app, learnerName) {
  const encoded = await runKernelCommand(app, "download");
  const bytes = Uint8Array.from(atob(encoded), (character) => character.charCodeAt(0));
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([bytes], { type: "application/zip" }));
  link.download = `${learnerName.trim() || "tilelab-work"}.zip`;
  link.click();
  return `Your work is in your downloads, as ${link.download}. Keep it, or hand it in.`;
}

/** Run a command that rewrites files. The application takes no input until they are reloaded. */
async function changeFiles(app, commandName, uploadUrl) {
  app.shell.node.inert = true;
  try {
    return await runKernelCommand(app, commandName, uploadUrl);
  } finally {
    await synchronizeDocuments(app).finally(() => (app.shell.node.inert = false));
    await app.commands.execute("filebrowser:refresh");
  }
}

/** Show the Update button if a saved lesson is older than the site's, and return whether one is. */
async function checkForUpdate(app, site) {
  const isWaiting = (await runKernelCommand(app, "count_updates")) > 0;
  getElement("update").hidden = !isWaiting;
  writeSetting("checkedDigest", isWaiting ? "outdated" : site.courseDigest);
  return isWaiting;
}

export function enableToolbar(app, site) {
  const archiveInput = /** @type {HTMLInputElement} */ (getElement("archive"));
  getElement("download").onclick = () => {
    // `tilelab progress` names each learner after their file.
    const learnerName = prompt("Your name, for the file's name:", readSetting("learnerName") ?? "");
    if (learnerName === null) return;
    writeSetting("learnerName", learnerName);
    runAction(app, "Packing your work…", () => downloadWork(app, learnerName));
  };
  getElement("restore").onclick = () => archiveInput.click();
  archiveInput.onchange = () => {
    // One byte over the limit is enough for Python to refuse a file, however large it is.
    const uploadUrl = URL.createObjectURL(archiveInput.files[0].slice(0, site.maxArchiveBytes + 1));
    archiveInput.value = "";
    runAction(app, "Restoring your work…", async () => {
      const report = await changeFiles(app, "restore", uploadUrl);
      await checkForUpdate(app, site);
      return report;
    });
  };
  getElement("update").onclick = () =>
    runAction(app, "Updating your lessons…", async () => {
      const report = await changeFiles(app, "update");
      await checkForUpdate(app, site);
      return report;
    });
  setButtonsEnabled(true);
}

/** Offer the update. Python reads every lesson for that, so it is asked once for each new build. */
export async function offerUpdate(app, site) {
  if (readSetting("checkedDigest") !== site.courseDigest && (await checkForUpdate(app, site))) {
    showNotice(
      "Some of your lessons are older than this site's, or have lost cells. Press “Update lessons” " +
        "at the top. Your answers and your own cells are kept.",
    );
  }
}
