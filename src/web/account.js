// Who this browser plays as. A guest is made when one is first needed, and signing up only gives it a password.

/** @import { Player } from "./api/types.js" */
/** @import { Account } from "./storage.js" */
import { isRefusal } from "./api/http.js";
import { createGuest, createToken, rename, revokeToken, setLogin } from "./api/players.js";
import { recall, remember } from "./storage.js";
import { say } from "./text/language.js";
import { field } from "./ui/fields.js";
import { html } from "./ui/dom.js";
import { redraw } from "./ui/screen.js";

/** @type {Promise<Account> | undefined} */
let making;

export const account = () => recall("account");

/** @type {(player: Pick<Player, "id" | "name" | "username">, token: string) => Account} */
export function adopt({ id, name, username }, token) {
  remember("account", { id, token, name, username });
  remember("name", name);
  redraw();
  return { id, token, name, username };
}

/** The account, or else a new guest. */
export async function someAccount() {
  const name = recall("name")?.trim() || say.guestName(1000 + Math.floor(9000 * Math.random()));
  const make = () => createGuest(name).then((guest) => adopt(guest, guest.token));
  return account() ?? (making ??= make().finally(() => (making = undefined)));
}

/** Gives the account the name that was last typed. */
export async function applyName() {
  const [typed, { name }] = [recall("name")?.trim(), await someAccount()];
  if (!typed || typed === name) return;
  const player = await rename(typed);
  adopt(player, (await someAccount()).token);
}

export function nameField() {
  const oninput = (/** @type {{target: HTMLInputElement}} */ { target }) => remember("name", target.value);
  return field(
    say.yourName,
    html("input", { maxlength: 64, autocomplete: "nickname", value: recall("name"), oninput }),
  );
}

/** @type {(username: string, password: string, current?: string) => Promise<void>} */
export async function signUp(username, password, current) {
  // If the reply is lost, the repeat finds a password already set, and must know it.
  const player = await setLogin({ username, password, current_password: current ?? password });
  adopt(player, (await someAccount()).token);
}

/** @type {(username: string, password: string) => Promise<void>} A guest is put aside, with its games. */
export async function signIn(username, password) {
  const [player, before] = [await createToken({ username, password }), account()];
  if (before && !before.username) remember("guest", before);
  adopt(player, player.token);
}

export async function signOut() {
  const token = account()?.token ?? "";
  await revokeToken(token).catch((error) => {
    if (!isRefusal(error, "unauthorized")) throw error;
  });
  if (account()?.token !== token) return;
  forgetAccount();
}

/** Goes back to the guest who was here before, if there was one. */
export function forgetAccount() {
  const guest = recall("guest");
  remember("account", guest ?? null);
  remember("guest", null);
  remember("name", guest?.name ?? "");
  redraw();
}
