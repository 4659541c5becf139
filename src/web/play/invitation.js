// While a seat is open: the link for a player to send, or the seats that a visitor may take.

/** @import { View } from "../api/types.js" */
/** @import { Child } from "../ui/dom.js" */
import { nameField } from "../account.js";
import { absolute, sessionLink } from "../links.js";
import { takeSeat } from "../seating.js";
import { say } from "../text/language.js";
import { describeClock, seatName } from "../text/terms.js";
import { command } from "../ui/commands.js";
import { confirm } from "../ui/dialogs.js";
import { card, html } from "../ui/dom.js";
import { copyableText } from "../ui/fields.js";
import { announce } from "../ui/notice.js";

/** @type {(link: string, kind?: string) => Child} */
export function drawCopyLink(link, kind) {
  const copy = async () => {
    // Pages served over plain HTTP have no clipboard.
    if (!navigator.clipboard)
      return confirm(say.copyLink, say.proceed, () => copyableText(say.sendLink, absolute(link)));
    await navigator.clipboard.writeText(absolute(link));
    announce(say.copied);
  };
  return command(say.copyLink, copy, { class: kind });
}

/** @type {(view: View) => Child} */
export function drawOpenSeats({ id, seats }) {
  const open = Object.keys(seats).filter((seat) => seats[seat].type === "open");
  /** @param {string} seat */
  const label = (seat) => (open.length > 2 ? seatName(seat) : say.joinAs(seatName(seat)));
  return open.map((seat) => command(label(seat), () => takeSeat(id, seat), { name: "join", class: "primary" }));
}

/** @type {(view: View) => Child} */
export function drawInvitation({ id, you, clock, rated }) {
  const terms = html("small", {}, [describeClock(clock), rated && say.rated].filter(Boolean).join(" · "));
  return card("invitation", false, you ? copyableText(say.sendLink, absolute(sessionLink(id))) : nameField(), terms);
}
