// A stay on one page. Its requests, sockets, timers and dialogs all end with its signal.

let controller = new AbortController();

export const visit = {
  get signal() {
    return controller.signal;
  },

  /** Ends the last. */
  begin() {
    controller.abort();
    controller = new AbortController();
    return controller.signal;
  },
};

/** Opens the page that the address names, afresh. */
export const reopen = () => void dispatchEvent(new PopStateEvent("popstate"));

/** @type {(link: string, state?: object) => void} `state` stays with this step of the browser's history. */
export function go(link, state) {
  history.pushState(state, "", link);
  reopen();
}
