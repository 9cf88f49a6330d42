import { routes as extras } from "./extras/routes.js";
import { startRouter } from "./shell/router.js";
import { routes as tables } from "./tables/routes.js";

startRouter({
  ...tables,
  ...extras,
});
