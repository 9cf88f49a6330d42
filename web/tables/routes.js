/** @type {import("../shell/router.js").Routes} */
export const routes = {
  "/deuces": () => import("./setup.js"),
  "/deuces/bots": () => import("./against-bots.js"),
  "/friends": () => import("./setup.js"),
  "/friends/:game": () => import("./setup.js"),
  "/t/:id": () => import("./screen.js"),
};
