/** @import { Page } from "../routes.js" */
import { account, applyName, nameField, signIn, signOut, signUp } from "../account.js";
import { playerLink } from "../links.js";
import { say } from "../text/language.js";
import { command, form, submit } from "../ui/commands.js";
import { html, linkButton, row } from "../ui/dom.js";
import { fields, textField } from "../ui/fields.js";
import { announce } from "../ui/notice.js";
import { go } from "../visit.js";

const USERNAME = { required: true, maxlength: 64, autocomplete: "username", autocapitalize: "off" };
const PASSWORD = { required: true, type: "password", maxlength: 256, autocomplete: "current-password" };
const NEW_PASSWORD = { ...PASSWORD, minlength: 8, autocomplete: "new-password" };

/** @returns {Promise<Page>} */
export async function accountPage() {
  const [fresh, known] = [
    { username: "", password: "", current: "" },
    { username: "", password: "" },
  ];

  const drawSignUp = () =>
    form(
      "card sign-up",
      async () => (await signUp(fresh.username, fresh.password), (fresh.password = ""), announce(say.signedUp)),
      html("h2", {}, say.signUp),
      html("p", {}, say.whySignUp),
      fields(
        textField(say.username, fresh, "username", USERNAME),
        textField(say.password, fresh, "password", NEW_PASSWORD),
      ),
      row(submit(say.signUp)),
    );

  const drawSignIn = () =>
    form(
      "card sign-in",
      async () => (await signIn(known.username, known.password), go("#/")),
      html("h2", {}, say.signIn),
      account() && html("p", {}, say.guestIsKept),
      fields(
        textField(say.username, known, "username", USERNAME),
        textField(say.password, known, "password", PASSWORD),
      ),
      row(submit(say.signIn)),
    );

  /** @param {string} username */
  const drawPassword = (username) => {
    const change = async () => {
      await signUp(username, fresh.password, fresh.current);
      fresh.password = fresh.current = "";
      announce(say.saved);
    };
    return form(
      "card password",
      change,
      html("h2", {}, say.signedInAs(username)),
      fields(
        textField(say.password, fresh, "current", PASSWORD),
        textField(say.newPassword, fresh, "password", NEW_PASSWORD),
      ),
      row(submit(say.changePassword), command(say.signOut, signOut)),
    );
  };

  return {
    title: say.account,
    draw() {
      const player = account();
      return html(
        "div",
        { class: "page narrow" },
        html("h1", {}, say.account),
        form(
          "card naming",
          async () => (await applyName(), announce(say.saved)),
          nameField(),
          row(submit(say.save), player && linkButton(say.profile, playerLink(player.id))),
        ),
        player?.username ? drawPassword(player.username) : [drawSignUp(), drawSignIn()],
      );
    },
  };
}
