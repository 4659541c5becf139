// Shows the page that the address names, inside the site's frame.

/** @import { Page } from "./routes.js" */
import { network } from "./api/http.js";
import { openRoute } from "./routes.js";
import { attention } from "./shell/attention.js";
import { drawBanners } from "./shell/banners.js";
import { supplyCredentials } from "./shell/credentials.js";
import { closeMenu, drawMasthead } from "./shell/masthead.js";
import { language, say } from "./text/language.js";
import { drawDialog } from "./ui/dialogs.js";
import { html } from "./ui/dom.js";
import { drawNotice } from "./ui/notice.js";
import { mount, redraw } from "./ui/screen.js";
import { visit } from "./visit.js";

/** @type {Record<string, number | undefined>} */
const STEP_KEYS = { ArrowLeft: -1, ArrowRight: 1, Home: -Infinity, End: Infinity };

/** @type {{page?: Page, key: number}} A new key gives the page new elements. */
let shown = { key: 0 };
let isLeaving = false;
let lastHash = location.hash;

/** @param {Event} [event] A page that reopens itself keeps its elements, and so the focus and the scroll. */
async function showPage(event) {
  const signal = visit.begin();
  isLeaving = event?.isTrusted !== false || location.hash !== lastHash;
  lastHash = location.hash;
  closeMenu();
  redraw();
  const page = await openRoute(location.hash);
  if (signal.aborted) return;
  if (isLeaving) scrollTo(0, 0);
  shown = { page, key: shown.key + Number(isLeaving) };
  isLeaving = false;
  redraw();
}

function drawSite() {
  document.title = [attention.call ?? shown.page?.title, say.brand].filter(Boolean).join(" · ");
  return [
    drawMasthead(),
    html("main", { key: `page ${shown.key}`, inert: isLeaving }, shown.page?.draw()),
    drawBanners(),
    html("div", { class: "offline", role: "status" }, network.isStruggling && say.reconnecting),
    drawNotice(),
    drawDialog(),
  ];
}

/** @param {KeyboardEvent} event */
function press(event) {
  const isInField = event.target instanceof Element && event.target.closest("input, textarea, select, dialog");
  if (isInField || event.defaultPrevented || event.altKey || event.ctrlKey || event.metaKey) return;
  const plies = STEP_KEYS[event.key];
  if (!plies || !shown.page?.step) return;
  shown.page.step(plies);
  event.preventDefault();
  redraw();
}

supplyCredentials();
document.documentElement.lang = language === "zh" ? "zh-Hans" : "en";
mount(document.body.appendChild(document.createElement("div")), drawSite);
addEventListener("popstate", showPage);
addEventListener("keydown", press);
// Another tab may have signed in or out.
addEventListener("storage", redraw);
document.addEventListener("visibilitychange", redraw);
showPage();
