// The code is taken out of the address bar, where it would be copied or seen over a shoulder. The
// tab's own history entry keeps it, so that the page can be loaded again.

import { unwind } from "../base/back-button.js";

/** A whole link may be pasted for a code. @param {string} typed */
const tidy = (typed) =>
  (typed.split("#").pop() ?? "")
    .replace(/%20|[^0-9a-z]/gi, "")
    .toUpperCase()
    .replace(/(.{4})(?=.)/g, "$1-")
    .slice(0, 100);

/** @param {{code: string, seated?: boolean, depth?: number} | null} state */
const remember = (state) => history.replaceState(state, "", location.pathname + location.search);

/** This tab's code, and whether it has taken that seat before. @returns {{code: string, seated?: boolean} | null} */
export function takeCode() {
  if (tidy(location.hash)) remember({ code: tidy(location.hash) });
  return history.state?.code ? history.state : null;
}

/** @param {string} code */
export const noteSeated = (code) => remember({ ...history.state, code, seated: true });

export const dropCode = () => remember(null);

/** @param {string} typed */
export function enter(typed) {
  remember({ code: tidy(typed) });
  location.reload();
}

/** Each entry that Back was given holds the code too. A new one does away with them all. */
export function leave() {
  unwind(() => {
    dropCode();
    history.pushState(null, "");
    location.reload();
  });
}
