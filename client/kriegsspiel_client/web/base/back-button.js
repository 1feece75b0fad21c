// The browser's Back closes whatever lies over the game. Each thing that is open has an entry in the
// tab's history. An entry outlives its thing and serves the next, since going back takes time.

/** @type {(() => void)[]} How to close each, the topmost last. */
const layers = [];

/** How many entries lie between this one and the game's own. @returns {number} */
const depth = () => history.state?.depth ?? 0;

let reached = depth();

/** Until the function that it returns is called, Back calls `close`. @param {() => void} close */
export function closeOnBack(close) {
  layers.push(close);
  if (depth() < layers.length) history.pushState({ ...history.state, depth: depth() + 1 }, "");
  reached = depth();
  return () => {
    if (layers.includes(close)) layers.splice(layers.indexOf(close), 1);
  };
}

/** Goes back to the game's own entry. @param {() => void} then */
export function unwind(then) {
  if (!depth()) return then();
  addEventListener("popstate", then, { once: true });
  history.go(-depth());
}

addEventListener("popstate", () => {
  for (let steps = reached - depth(); steps > 0; steps--) layers.pop()?.();
  reached = depth();
});
