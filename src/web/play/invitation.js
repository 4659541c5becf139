/** @import { View } from "../api/types.js" */
import { sessionLink } from "../links.js";
import { takeSeat } from "../seating.js";
import { seatName } from "../table/standing.js";
import { say } from "../text/language.js";
import { button, html, row } from "../ui/dom.js";
import { copyableText, field, nameField } from "../ui/fields.js";
import { announce, attempt } from "../ui/notice.js";

/** @param {string} id */
function drawLink(id) {
  const value = new URL(`./${sessionLink(id)}`, location.href).href;
  const input = copyableText(value);
  const copy = async () => {
    input.select();
    // Pages served over plain HTTP have no clipboard; the selection is the next best thing.
    if (!navigator.clipboard) return;
    await navigator.clipboard.writeText(value);
    announce(say.copied);
  };
  return [field(say.sendLink, input), row(button(say.copyLink, () => attempt(copy), { class: "primary" }))];
}

/** @param {View} view */
function drawOpenSeats({ id, seats }) {
  const open = Object.keys(seats).filter((seat) => seats[seat].type === "open");
  const buttons = open.map((seat) =>
    button(say.joinAs(seatName(seat)), () => attempt(() => takeSeat(id, seat)), { class: "primary" }),
  );
  return [nameField(), row(...buttons)];
}

/**
 * While a seat is open: the link for a player to send, or the seats that a visitor may take.
 * @param {View} view
 */
export function drawInvitation(view) {
  return html("section", { class: "card" }, ...(view.you ? drawLink(view.id) : drawOpenSeats(view)));
}
