import { account } from "../account.js";
import { playerLink } from "../links.js";
import { remember } from "../storage.js";
import { language, say } from "../text/language.js";
import { button, classes, html } from "../ui/dom.js";
import { checkbox } from "../ui/fields.js";
import { isSoundOn } from "../ui/sound.js";
import { attention, hasNotifications } from "./attention.js";

const EMBLEM = new URL("../favicon.svg", import.meta.url).href;

let isMenuOpen = false;

export function closeMenu() {
  isMenuOpen = false;
}

function switchLanguage() {
  remember("language", language === "zh" ? "en" : "zh");
  location.reload();
}

/** @type {(label: string, href: string) => import("../ui/dom.js").Sketch} */
function drawLink(label, href) {
  const isHere = href === "#/" ? location.hash.length <= href.length : location.hash.startsWith(href);
  return html("a", { href, "aria-current": isHere && "page" }, label);
}

export function drawMasthead() {
  const player = account();
  return html(
    "header",
    { class: classes("masthead", isMenuOpen && "open") },
    html("a", { class: "brand", href: "#/" }, html("img", { src: EMBLEM, alt: "" }), say.brand),
    html(
      "nav",
      {},
      drawLink(say.play, "#/"),
      drawLink(say.puzzles, "#/puzzles"),
      drawLink(say.study, "#/study"),
      drawLink(say.tournaments, "#/tournaments"),
      drawLink(say.leaders, "#/leaders"),
      player && html("a", { class: "own", href: playerLink(player.id) }, html("bdi", {}, player.name)),
      drawLink(player?.username ? say.account : say.signIn, "#/account"),
    ),
    button(say.menu, () => (isMenuOpen = !isMenuOpen), { class: "quiet", "aria-expanded": String(isMenuOpen) }),
    html(
      "div",
      { class: "settings" },
      checkbox(say.sound, isSoundOn(), (isOn) => remember("sound", isOn)),
      hasNotifications && checkbox(say.notifyMe, attention.notifies, (isOn) => attention.setNotifies(isOn)),
      button(say.otherLanguage, switchLanguage, { class: "quiet" }),
      html("a", { href: "docs/" }, "API"),
    ),
  );
}
