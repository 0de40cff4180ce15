// Runs in the page. It notes what reaches the browser, and when ipycanvas has carried it out.
async () => {
  const panel = window.jupyterapp.shell.currentWidget;
  const kernel = panel.sessionContext.session.kernel;
  const renderer = panel.content.rendermime.createRenderer(
    "application/vnd.jupyter.widget-view+json",
  );
  const widgets = await renderer._manager.promise;
  const probe = { bytes: 0 };
  window.probe = probe;
  kernel._ws.addEventListener("message", ({ data }) => {
    probe.bytes += data.byteLength ?? data.length;
  });

  // Call `applied` whenever a canvas manager has drawn a message and copied it to the page.
  const watch = async (id, applied) => {
    const manager = await widgets.get_model(id);
    const handleMessage = () => manager.currentProcessing.then(() => {}).then(applied);
    manager.on("msg:custom", handleMessage);
    return () => manager.off("msg:custom", handleMessage);
  };

  probe.settle = async (id) => (await widgets.get_model(id)).currentProcessing;

  probe.digest = async () => {
    const picture = new TextEncoder().encode(panel.node.querySelector("canvas").toDataURL());
    return new Uint8Array(await crypto.subtle.digest("SHA-256", picture)).join();
  };

  probe.race = async (id, frames) => {
    const { promise, resolve, reject } = Promise.withResolvers();
    let applied = 0;
    const stop = await watch(id, () => ++applied === frames && resolve());
    const timer = setTimeout(() => reject(Error(`${applied} of ${frames} frames arrived`)), 120e3);
    const [startTime, bytes] = [performance.now(), probe.bytes];
    const cell = kernel.requestExecute({ code: `runner.run(${frames})` }).done;
    await promise;
    const result = [performance.now() - startTime, probe.bytes - bytes];
    await cell;
    stop();
    clearTimeout(timer);
    return [...result, applied];
  };

  // Real moves come once a frame at most, so a flood has to be made here: 20 every few ms.
  probe.movePointer = async (count) => {
    const overlay = panel.node.querySelector(".tilelab-overlay");
    const { x, y } = overlay.getBoundingClientRect();
    for (let n = 0; n < count; n++) {
      const position = { clientX: x + (n % 800) + 0.5, clientY: y + 100.5, isPrimary: true };
      overlay.dispatchEvent(new PointerEvent("pointermove", position));
      if (n % 20 === 0) await new Promise((resolve) => setTimeout(resolve));
    }
  };

  // From now on, note the time of each frame, and from each K key to a change of the first pixel.
  let pressed = null,
    answer = null;
  probe.answered = () =>
    pressed === null ||
    new Promise((resolve, reject) => {
      answer = resolve;
      setTimeout(() => reject(Error("A key press changed nothing")), 30e3);
    });
  const onKey = (event) => {
    if (event.code === "KeyK") pressed = event.timeStamp;
  };
  window.addEventListener("keydown", onKey, { capture: true });
  probe.record = async (id) => {
    const context = panel.node.querySelector("canvas").getContext("2d");
    const corner = () => context.getImageData(0, 0, 1, 1).data.join();
    let before = corner();
    probe.stop?.();
    Object.assign(probe, { frames: [], latencies: [] });
    probe.stop = await watch(id, () => {
      probe.frames.push(performance.now());
      if (pressed === null || corner() === before) return;
      probe.latencies.push(performance.now() - pressed);
      [before, pressed] = [corner(), null];
      answer?.();
    });
  };
};
