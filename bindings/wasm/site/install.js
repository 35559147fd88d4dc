// Keeps a copy of the site for use offline, and moves on to a new version as a whole.

/** @param {import("./control/notices.js").Notices} notices */
export async function install(notices) {
  const { serviceWorker } = navigator;
  // There is none without HTTPS, and the site then works online only.
  const registration = await serviceWorker
    ?.register("service-worker.js", { updateViaCache: "none" })
    .catch(() => undefined);
  if (!registration) return;

  // A page must not load more files once another version serves them. Its games are stored already.
  let isServed = serviceWorker.controller !== null;
  serviceWorker.oncontrollerchange = () => (isServed ? location.reload() : (isServed = true));

  function offer() {
    if (!registration?.waiting || !registration.active) return;
    notices.show("update", "A new version is ready.", {
      news: true,
      action: ["Update", () => registration.waiting?.postMessage("now")],
    });
  }

  registration.waiting?.postMessage("if alone");
  offer();
  registration.installing?.addEventListener("statechange", offer);
  registration.onupdatefound = () => registration.installing?.addEventListener("statechange", offer);
  // An installed app may stay open for weeks.
  const check = () => document.hidden || registration.update().catch(() => {});
  document.addEventListener("visibilitychange", check);
  check();
}
