/** @type {import("../shell/router.js").Routes} */
export const routes = {
  "/deuces": () => import("./setup.js"),
  "/deuces/bots": () => import("../games/deuces/against-bots.js"),
  "/friends": () => import("./setup.js"),
  "/friends/:game": () => import("./setup.js"),
  "/t/:id": () => import("./screen.js"),
};
