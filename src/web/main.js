// Shows the page that the address names.

import { apiKey } from "./api/http.js";
import { loadStylesheets } from "./games/kits.js";
import { readLink } from "./links.js";
import { playPage, replayPage } from "./play/play-page.js";
import { startPage } from "./start/start-page.js";
import { recall, remember } from "./storage.js";
import { studyPage } from "./study/study-page.js";
import { language, say } from "./text/language.js";
import { askApiKey } from "./ui/dialogs.js";
import { button, html } from "./ui/dom.js";
import { failurePage, noticeBoard } from "./ui/notice.js";

const main = html("main");
let visit = new AbortController();

/** @param {AbortSignal} signal Aborts when the user leaves the page. */
async function buildPage(signal) {
  const link = readLink(location.hash);
  if (link.page === "play") return playPage(link.id, signal);
  if (link.page === "replay") return replayPage(link.id, signal);
  if (link.page === "study") return studyPage(link.game, link.record, signal);
  return startPage(signal);
}

async function showPage() {
  visit.abort();
  const { signal } = (visit = new AbortController());
  const page = await buildPage(signal).catch(failurePage);
  if (signal.aborted) return;
  main.replaceChildren(page);
  scrollTo(0, 0);
}

function switchLanguage() {
  remember("language", language === "zh" ? "en" : "zh");
  location.reload();
}

function masthead() {
  return html(
    "header",
    { class: "masthead" },
    html("a", { class: "brand", href: "#/" }, html("img", { src: "web/favicon.svg", alt: "" }), say.brand),
    html("a", { href: "#/" }, say.newGame),
    html("a", { href: "docs/" }, "API"),
    button(say.otherLanguage, switchLanguage, { class: "quiet" }),
  );
}

apiKey.current = () => recall("apiKey");
apiKey.renew = async () => {
  const key = await askApiKey();
  if (key) remember("apiKey", key);
  return Boolean(key);
};
document.documentElement.lang = language === "zh" ? "zh-Hans" : "en";
document.title = say.brand;
document.body.append(masthead(), main, noticeBoard);
await loadStylesheets();
addEventListener("hashchange", showPage);
showPage();
