/** @type {import("../shell/router.js").Routes} */
export const routes = {};
