// Measurements that are taken inside the page.

/** Runs the engine's benchmark in the static site's WebAssembly. */
export async function benchInBrowser(page) {
  const [worker] = page.workers();
  const [nodes, seconds] = await worker.evaluate(async () => [
    ...(await import(new URL("dragonfish.js", location.href))).bench(),
  ]);
  return { nodes, speed: nodes / seconds };
}

/** The milliseconds from an event that `act` causes until a frame has been drawn in which `selector` matches. */
export async function timeToFrame(page, type, selector, act) {
  await page.evaluate(
    ([type, selector]) => {
      window.elapsed = new Promise((resolve) => {
        const poll = (event) =>
          document.querySelector(selector)
            ? setTimeout(() => resolve(performance.now() - event.timeStamp))
            : requestAnimationFrame(() => poll(event));
        addEventListener(type, (event) => requestAnimationFrame(() => poll(event)), { capture: true, once: true });
      });
    },
    [type, selector],
  );
  await act();
  return page.evaluate(() => window.elapsed);
}
