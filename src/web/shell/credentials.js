// Gives requests their key and their player, and mends either when the server refuses it.

import { account, forgetAccount, someAccount } from "../account.js";
import { caller } from "../api/http.js";
import { recall, remember } from "../storage.js";
import { say } from "../text/language.js";
import { askText } from "../ui/dialogs.js";
import { redraw } from "../ui/screen.js";

/** @type {Promise<boolean> | undefined} Several requests may be refused at once. */
let asking;

async function askApiKey() {
  // A header can carry only ASCII.
  const key = await askText(say.apiKeyNeeded, say.apiKey, { type: "password", pattern: "[ -~]+" });
  if (key) remember("apiKey", key);
  asking = undefined;
  return Boolean(key);
}

export function supplyCredentials() {
  caller.apiKey = () => recall("apiKey");
  caller.playerToken = async (isNeeded) => (isNeeded ? await someAccount() : account())?.token;
  caller.onNetwork = redraw;
  caller.renew = async (reason, token) => {
    if (reason === "api_key_needed" || reason === "unknown_key") return (asking ??= askApiKey());
    if (reason !== "unknown_player_token" && reason !== "token_of_another_app") return false;
    if (token === account()?.token) forgetAccount();
    return true;
  };
}
