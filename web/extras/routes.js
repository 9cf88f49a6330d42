/** @type {import("../shell/router.js").Routes} */
export const routes = {
  "/check": () => import("./check.js"),
  "/check/:id": () => import("./check.js"),
  "/review/:id": () => import("./review.js"),
  "/replay/:id": () => import("./replay.js"),
  "/yesterday": () => import("./yesterday.js"),
  "/record": () => import("./record.js"),
  "/api": () => import("./reference.js"),
};
