// Pan, pinch and wheel. While a hand is on the map it is only slid about; it is redrawn after.

import { clamp } from "./hexes.js";

/** @typedef {import("./hexes.js").Point} Point */
/**
 * @typedef {object} Watcher
 * @property {() => void} moved
 * @property {() => void} settled
 * @property {(point: Point) => void} tapped
 * @property {(point: Point) => void} hovered
 * @property {(point: Point, shift: boolean) => ((point: Point | null, dropped: boolean) => void) | null} grabbed
 *   Whatever is to follow the pointer from there, if the map is not to.
 */

const CLOSEST = 3;
const EDGE = 60;
const TAP_PIXELS = 8;
const SETTLE_MS = 120;

export class Viewport {
  x = 0;
  y = 0;
  scale = 1;
  width = 0;
  height = 0;
  /** The reader has chosen this view himself. */
  byHand = false;
  /** @type {Map<number, Point>} */
  #fingers = new Map();
  /** @type {ReturnType<Watcher["grabbed"]>} */
  #held = null;
  #travelled = 0;
  #timer = 0;

  /** @param {HTMLElement} frame @param {Point} extent @param {Watcher} watcher */
  constructor(frame, extent, watcher) {
    this.frame = frame;
    this.extent = extent;
    this.watcher = watcher;
    frame.addEventListener("pointerdown", (event) => this.#down(event));
    frame.addEventListener("pointermove", (event) => this.#move(event));
    frame.addEventListener("pointerup", (event) => this.#up(event));
    frame.addEventListener("pointercancel", (event) => this.#up(event));
    frame.addEventListener("wheel", (event) => this.#wheel(event), { passive: false });
  }

  /** The scale at which all of it shows. */
  get whole() {
    return Math.min(this.width / this.extent[0], this.height / this.extent[1], CLOSEST);
  }

  /** What is in view: left, top, right and bottom. */
  get box() {
    return [...this.onSheet([0, 0]), ...this.onSheet([this.width, this.height])];
  }

  get middle() {
    return this.onSheet([this.width / 2, this.height / 2]);
  }

  /** @param {Point} point @returns {Point} */
  onSheet([x, y]) {
    return [(x - this.x) / this.scale, (y - this.y) / this.scale];
  }

  /** @param {Point} point */
  centreOn([x, y], scale = this.scale) {
    this.scale = clamp(scale, this.whole, CLOSEST);
    this.#place(this.width / 2 - x * this.scale, this.height / 2 - y * this.scale);
  }

  /** The closest scale at which all of some points show. @param {Point[]} points */
  scaleFor(points) {
    const [across, down] = [0, 1].map((axis) => {
      const all = points.map((point) => point[axis]);
      return Math.max(...all) - Math.min(...all) + 2 * EDGE;
    });
    return Math.min(this.width / across, this.height / down);
  }

  /**
   * Shows all of some points, or as many as a scale within bounds allows, and at least the first.
   * @param {Point[]} points @param {number} least @param {number} most
   */
  takeIn(points, least, most) {
    const [xs, ys] = [0, 1].map((axis) => points.map((point) => point[axis]));
    const scale = Math.max(least, Math.min(most, this.scaleFor(points)));
    const fits = scale <= this.scaleFor(points);
    const middle = (/** @type {number[]} */ all, /** @type {number} */ pixels) => {
      const reach = Math.max(0, pixels / scale / 2 - Math.max(EDGE, pixels / scale / 6));
      const half = (Math.max(...all) + Math.min(...all)) / 2;
      return fits ? half : clamp(half, all[0] - reach, all[0] + reach);
    };
    this.byHand = false;
    this.centreOn([middle(xs, this.width), middle(ys, this.height)], scale);
  }

  /** @param {Point} point */
  shows([x, y]) {
    const [left, top, right, bottom] = this.box;
    return Math.min(x - left, right - x, y - top, bottom - y) > EDGE / 3;
  }

  /** @param {number} factor @param {Point} about */
  zoom(factor, about = [this.width / 2, this.height / 2]) {
    const [x, y] = this.onSheet(about);
    this.byHand = true;
    this.scale = clamp(this.scale * factor, this.whole, CLOSEST);
    this.#place(about[0] - x * this.scale, about[1] - y * this.scale);
  }

  /** A map smaller than its frame lies in the middle of it. @param {number} x @param {number} y */
  #place(x, y) {
    const within = (/** @type {number} */ at, /** @type {number} */ spare) =>
      spare > 0 ? spare / 2 : clamp(at, spare, 0);
    this.x = within(x, this.width - this.extent[0] * this.scale);
    this.y = within(y, this.height - this.extent[1] * this.scale);
    this.watcher.moved();
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.watcher.settled(), SETTLE_MS);
  }

  /** @param {MouseEvent} event @returns {Point} */
  #inFrame({ clientX, clientY }) {
    const { left, top } = this.frame.getBoundingClientRect();
    return [clientX - left, clientY - top];
  }

  /** @param {PointerEvent} event */
  #down(event) {
    if (event.button) return;
    const point = this.#inFrame(event);
    this.frame.setPointerCapture(event.pointerId);
    this.#fingers.set(event.pointerId, point);
    const alone = this.#fingers.size === 1;
    this.#travelled = alone ? 0 : Infinity;
    this.#held?.(null, false);
    this.#held = alone ? this.watcher.grabbed(this.onSheet(point), event.shiftKey) : null;
  }

  /** @param {PointerEvent} event */
  #move(event) {
    const before = this.#fingers.get(event.pointerId);
    const now = this.#inFrame(event);
    if (!before) return this.watcher.hovered(this.onSheet(now));
    const [east, south] = [now[0] - before[0], now[1] - before[1]];
    const other = [...this.#fingers.values()].find((each) => each !== before);
    this.#fingers.set(event.pointerId, now);
    this.#travelled += Math.hypot(east, south);
    if (other) {
      const gap = (/** @type {Point} */ [x, y]) => Math.hypot(x - other[0], y - other[1]) || 1;
      this.#place(this.x + east / 2, this.y + south / 2);
      this.zoom(gap(now) / gap(before), [(now[0] + other[0]) / 2, (now[1] + other[1]) / 2]);
    } else if (this.#travelled > TAP_PIXELS) {
      if (this.#held) return this.#held(this.onSheet(now), false);
      this.byHand = true;
      this.#place(this.x + east, this.y + south);
    }
  }

  /** @param {PointerEvent} event */
  #up(event) {
    if (!this.#fingers.delete(event.pointerId)) return;
    const point = event.type === "pointerup" ? this.onSheet(this.#inFrame(event)) : null;
    const tapped = this.#travelled <= TAP_PIXELS;
    this.#held?.(tapped ? null : point, true);
    this.#held = null;
    if (point && tapped) this.watcher.tapped(point);
  }

  /** On a page that scrolls, the wheel is the map's only once it is in use. @param {WheelEvent} event */
  #wheel(event) {
    const scrolls = document.documentElement.scrollHeight > innerHeight;
    if (scrolls && !event.ctrlKey && document.activeElement !== this.frame) return;
    event.preventDefault();
    const pixels = event.deltaY * (event.deltaMode ? 30 : 1) * (event.ctrlKey ? 4 : 1);
    this.zoom(2 ** clamp(-pixels / 400, -0.5, 0.5), this.#inFrame(event));
  }
}
