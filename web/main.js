import { routes as extras } from "./extras/routes.js";
import { reportSignIn } from "./lobby/sign-in.js";
import { startRouter } from "./shell/router.js";
import "./shell/settings.js"; // Every screen must know whether to keep still, also one that reads no setting.
import { routes as tables } from "./tables/routes.js";

// Without a listener for touches, iOS never shows a button as pressed.
document.body.addEventListener("touchstart", () => {}, { passive: true });

reportSignIn();
startRouter({
  "/": () => import("./lobby/start.js"),
  "/run/:id": () => import("./run/screen.js"),
  "/boards": () => import("./lobby/boards.js"),
  "/boards/:board": () => import("./lobby/boards.js"),
  "/account": () => import("./lobby/account.js"),
  "/rules": () => import("./lobby/rules.js"),
  "/privacy": () => import("./lobby/privacy.js"),
  ...tables,
  ...extras,
});
