// Calling a player whose tab is hidden: in its title, with a sound, and by a notification if they asked for those.

import { recall, remember } from "../storage.js";
import { say } from "../text/language.js";
import { redraw } from "../ui/screen.js";
import { sound } from "../ui/sound.js";

/** @type {string | undefined} */
let unseen;

export const hasNotifications = "Notification" in globalThis;

export const attention = {
  /** What the title should say, until the tab is seen. */
  get call() {
    if (!document.hidden) unseen = undefined;
    return unseen && `● ${unseen}`;
  },

  get notifies() {
    return hasNotifications && Notification.permission === "granted" && Boolean(recall("notifications"));
  },

  /** @param {boolean} isWanted */
  async setNotifies(isWanted) {
    remember("notifications", isWanted && (await Notification.requestPermission()) === "granted");
    redraw();
  },

  /** @param {string} text */
  ask(text) {
    if (!document.hidden || text === unseen) return;
    unseen = text;
    sound("call");
    redraw();
    try {
      if (this.notifies) new Notification(say.brand, { body: text, tag: "qiyuan" }).onclick = () => focus();
    } catch {
      // Android allows them only to service workers.
    }
  },
};
