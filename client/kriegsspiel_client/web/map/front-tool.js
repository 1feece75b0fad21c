// Drawing a front: a button, and then a drag or two taps. With Shift, a drag needs no button.

import { button, div, fill, h, svg } from "../base/dom.js";
import { lengthOf } from "../base/format.js";
import { orderedLine } from "./fronts.js";
import { distance, same } from "./hexes.js";

export class FrontTool {
  /** The next drag, or the next two taps, will draw. */
  armed = false;
  /** @type {Hex | null} */
  #start = null;
  #button = button("Draw a front", () => this.arm(!this.armed), {
    title: "Or drag with Shift held. On the map, F",
    "aria-pressed": "false",
  });
  #words = h("span", { role: "status" });
  element = div("drawing", this.#button, this.#words);
  sketch = svg("g");

  /** @param {number} hexMetres @param {(start: Hex, end: Hex) => void} drawn */
  constructor(hexMetres, drawn) {
    this.hexMetres = hexMetres;
    this.drawn = drawn;
    this.element.hidden = true;
  }

  /** It is offered only while there is a line to write in. */
  get offered() {
    return !this.element.hidden;
  }

  set offered(on) {
    this.element.hidden = !on;
    if (!on) this.arm(false);
  }

  /** @param {boolean} on */
  arm(on) {
    this.armed = on && this.offered;
    this.#start = null;
    this.#button.setAttribute("aria-pressed", String(this.armed));
    fill(this.#words, this.armed && "Drag along it, or pick each end");
    fill(this.sketch);
  }

  /** @param {Hex} hex */
  pick(hex) {
    if (this.#start) this.finish(this.#start, hex);
    else this.stretch(hex, hex);
    if (this.armed) this.#start = hex;
  }

  /** The pointer or the cursor has moved. @param {Hex} hex */
  follow(hex) {
    if (this.#start) this.stretch(this.#start, hex);
  }

  /** @param {Hex} start @param {Hex} end */
  stretch(start, end) {
    fill(this.sketch, orderedLine([start, end], "#1d160e"));
    const length = lengthOf((distance(start, end) + 1) * this.hexMetres);
    fill(this.#words, same(start, end) ? "Now the other end" : h("b", {}, length));
  }

  /** A front of one hex is a slip, and he may try again. @param {Hex} start @param {Hex} end */
  finish(start, end) {
    if (same(start, end)) return;
    this.arm(false);
    this.drawn(start, end);
  }
}
