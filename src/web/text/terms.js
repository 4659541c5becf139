// Games, players and clocks in words.

/** @import { ClockSettings, Game, Occupant, Result, Schemas } from "../api/types.js" */
import { listGames } from "../api/games.js";
import { redraw } from "../ui/screen.js";
import { language, localName, say, term } from "./language.js";

/** @type {Game[] | undefined} */
let catalogue;
let isAsking = false;

/** @type {(id: string) => Game | undefined} Nothing until the catalogue has come. */
function gameOf(id) {
  if (!catalogue && !isAsking) {
    isAsking = true;
    const learn = (/** @type {Game[]} */ games) => ((catalogue = games), redraw());
    listGames().then(learn, () => (isAsking = false));
  }
  return catalogue?.find((game) => game.id === id);
}

/** @type {(seat: string) => string} */
export const seatName = (seat) => term(say.seats, seat);

/** @param {Occupant} occupant */
export function occupantName({ type, name, level }) {
  if (type === "open") return say.openSeat;
  return name || (type === "ai" ? say.aiName(level ?? undefined) : say.guest);
}

/** @type {(result: Result, you?: string | null) => string} */
export function describeResult({ winners, reason }, you) {
  const why = term(say.reasons, reason);
  if (reason === "aborted") return say.aborted;
  if (winners.length === 0) return say.drawn(why);
  return winners.some((seat) => seat === you) ? say.youWon(why) : say.won(winners.map(seatName), why);
}

/** @type {(ms: number) => string} */
function duration(ms) {
  if (ms >= 86400000 && ms % 86400000 === 0) return say.days(ms / 86400000);
  return ms >= 60000 && ms % 30000 === 0 ? say.minutes(ms / 60000) : say.seconds(ms / 1000);
}

/** @param {ClockSettings | null} [clock] */
export function describeClock(clock) {
  const { initial_ms: initial, increment_ms: increment, move_ms: move, byoyomi_ms: period, periods } = clock ?? {};
  const parts = [
    initial && [initial, increment].flatMap((ms) => (ms ? duration(ms) : [])).join(" + "),
    move && say.aMove(duration(move)),
    period && say.byoyomi(periods ?? 1, duration(period)),
  ];
  return parts.filter(Boolean).join(say.comma) || say.noClock;
}

/** @type {(option: Schemas["GameOption"], value: unknown) => string} */
export function choiceName({ choice_details: details }, value) {
  const names = details?.find((choice) => choice.value === value)?.names;
  if (names) return localName({ names });
  return typeof value === "boolean" ? (value ? say.yes : say.no) : seatName(String(value));
}

/** @type {(game: Game, rules: {variant?: string | null, options?: Record<string, unknown>}) => string[]} */
export function describeRules({ variants, options }, rules) {
  const variant = variants.length > 1 && (variants.find(({ id }) => id === rules.variant) ?? variants[0]);
  const unusual = options.flatMap((option) => {
    const value = rules.options?.[option.id] ?? option.default;
    return value === option.default ? [] : say.setting(localName(option), choiceName(option, value));
  });
  return variant ? [localName(variant), ...unusual] : unusual;
}

/** @param {Pick<Schemas["Summary"], "game" | "variant" | "options" | "rated"> & {clock?: ClockSettings | null}} terms */
export function describeTerms(terms) {
  const game = gameOf(terms.game);
  const rules = game ? [localName(game), ...describeRules(game, terms)] : [];
  return [...rules, describeClock(terms.clock), ...(terms.rated ? [say.rated] : [])].join(" · ");
}

/** @type {(time: string) => string} */
export const describeTime = (time) =>
  new Date(time).toLocaleString(language, { dateStyle: "medium", timeStyle: "short" });

/** @type {(rating: Schemas["Rating"]) => string} */
export const describeRating = ({ rating, provisional }) => `${rating}${provisional ? "?" : ""}`;

/** @type {(change: number) => string} */
export const signed = (change) => (change < 0 ? `−${-change}` : `+${change}`);

/** @type {(name: string) => string} For a name inside a longer text, as some run from right to left. */
export const isolated = (name) => `\u2068${name}\u2069`;
