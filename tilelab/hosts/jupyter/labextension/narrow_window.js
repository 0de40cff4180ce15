// In a narrow window, the file browser would leave no room for a game.

export function collapseSidebarInNarrowWindow(app) {
  const narrowWindow = matchMedia("(max-width: 800px)");
  const collapse = () => narrowWindow.matches && app.shell.collapseLeft?.();
  narrowWindow.addEventListener("change", collapse);
  app.shell.currentChanged?.connect(collapse);
  // Opening a notebook by its address shows the file browser after that.
  const handleAnimation = ({ animationName }) => {
    if (animationName !== "tilelab-screen-shown") return;
    document.removeEventListener("animationstart", handleAnimation);
    collapse();
  };
  document.addEventListener("animationstart", handleAnimation);
}
