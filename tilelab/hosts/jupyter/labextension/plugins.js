// The extension's plugins. `lab` has the exports of the JupyterLab packages in remoteEntry.js.

import { findLesson, Lesson } from "./lesson/lesson.js";
import { collapseSidebarInNarrowWindow } from "./narrow_window.js";
import { addRequestMetadata } from "./requests.js";
import { enableAutosave } from "./saving.js";
import { showStoredPictures } from "./stored_pictures.js";
import { listUnsavedNotebooks } from "./unsaved_notebooks.js";

const LESSON_MODE_ID = "tilelab:lesson-mode";

// Only a learner's copy has this stamp. The worked edition in a clone and other notebooks do not.
const isLessonCopy = (panel) => Boolean(panel.model.getMetadata("tilelab"));

function addStyleSheet() {
  const link = document.createElement("link");
  link.rel = "stylesheet";
  link.href = new URL("style.css", import.meta.url).href;
  document.head.append(link);
}

function activateNotebooks(app, tracker) {
  addStyleSheet();
  collapseSidebarInNarrowWindow(app);
  showStoredPictures(tracker);
  tracker.widgetAdded.connect(async (_, panel) => {
    // Read by unsaved_notebooks.py and output_limit.py.
    addRequestMetadata(panel.sessionContext, () => ({
      tilelabUnsavedNotebooks: listUnsavedNotebooks(tracker, panel),
      tilelabLessonMode: findLesson(panel.content.activeCell) !== undefined,
    }));
    await panel.context.ready;
    if (isLessonCopy(panel)) enableAutosave(app, panel.context);
  });
}

async function activateLessonMode(lab, app, tracker, settingRegistry) {
  const loadingSettings = settingRegistry.load(LESSON_MODE_ID);
  tracker.widgetAdded.connect(async (_, panel) => {
    const lesson = new Lesson(lab, app, panel); // at once, so that it sees the kernel connect
    const [settings] = await Promise.all([loadingSettings, panel.context.ready]);
    const applySettings = () =>
      lesson.setEnabled(settings.composite.enabled && isLessonCopy(panel));
    applySettings();
    settings.changed.connect(applySettings, panel);
    panel.context.fileChanged.connect(applySettings, panel); // an update may have added the stamp
  });
  const settings = await loadingSettings;
  app.commands.addCommand("tilelab:toggle-lesson-mode", {
    label: "Lesson Mode",
    isToggled: () => settings.composite.enabled,
    execute: () => settings.set("enabled", !settings.composite.enabled),
  });
}

export function createPlugins(lab) {
  function runCell(options) {
    const lesson = options.cell.model.type === "code" && findLesson(options.cell);
    return lesson ? lesson.runner.requestRun(options) : lab.runCell(options);
  }
  return [
    {
      id: "tilelab:notebooks",
      autoStart: true,
      requires: [lab.INotebookTracker],
      activate: activateNotebooks,
    },
    {
      // It is registered after JupyterLab's own executor, and so takes its place.
      id: "tilelab:cell-executor",
      provides: lab.INotebookCellExecutor,
      activate: () => ({ runCell }),
    },
    {
      id: LESSON_MODE_ID,
      autoStart: true,
      requires: [lab.INotebookTracker, lab.ISettingRegistry],
      activate: (...services) => activateLessonMode(lab, ...services),
    },
  ];
}
