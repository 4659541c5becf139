/** @import { Seat } from "../api/types.js" */
/** @import { Sketch } from "../ui/dom.js" */
import { seatName } from "../text/terms.js";
import { field, select } from "../ui/fields.js";

/** @type {(label: string, seats: Seat[], chosen: Seat, choose: (seat: Seat) => unknown) => Sketch} */
export function seatField(label, seats, chosen, choose) {
  /** @type {[Seat, string][]} */
  const choices = seats.map((seat) => [seat, seatName(seat)]);
  return field(label, select(choices, chosen, choose));
}
