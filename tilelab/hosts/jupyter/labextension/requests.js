// Sends the kernel what only the page knows, as metadata of each request to run code.

/** Call `handleKernel(kernel)` for a session's present kernel connection, and for each later one. */
export function watchKernels(sessionContext, handleKernel) {
  const handleChange = () => {
    const kernel = sessionContext.session?.kernel;
    if (kernel) handleKernel(kernel);
  };
  handleChange();
  sessionContext.kernelChanged.connect(handleChange);
}

export function addRequestMetadata(sessionContext, getMetadata) {
  watchKernels(sessionContext, (kernel) => {
    const requestExecute = kernel.requestExecute.bind(kernel);
    kernel.requestExecute = (content, disposeOnDone, metadata) =>
      requestExecute(content, disposeOnDone, { ...metadata, ...getMetadata() });
  });
}
