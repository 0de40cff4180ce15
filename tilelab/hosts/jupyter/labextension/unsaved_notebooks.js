// An export reads a notebook from its file, so it is sent the code that is not saved yet.

function listCodeCells({ model }) {
  return Array.from(model?.cells ?? [])
    .filter((cell) => cell.type === "code")
    .map((cell) => ({
      cell_type: "code",
      source: cell.sharedModel.getSource(),
      metadata: { tags: cell.getMetadata("tags") ?? [] },
    }));
}

/** Return the notebook in `panel` and the unsaved ones, if it may export one. */
export function listUnsavedNotebooks(tracker, panel) {
  if (!listCodeCells(panel).some((cell) => cell.source.includes("export_game"))) return [];
  return tracker
    .filter(({ context }) => context.isReady && (context.model.dirty || context === panel.context))
    .map(({ context }) => ({
      path: context.localPath,
      hash: context.contentsModel.hash,
      isRunning: context === panel.context,
      cells: listCodeCells(context),
    }));
}
