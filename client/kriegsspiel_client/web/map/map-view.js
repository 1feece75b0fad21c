// The map, for play and for the debrief.

import { button, div, fill, h, svg, toggle } from "../base/dom.js";
import { colourOf, figure } from "../base/format.js";
import { arrow, outline } from "./annotations.js";
import { Bookmark } from "./bookmark.js";
import { Counters, flies, laidOut } from "./counters.js";
import { FrontTool } from "./front-tool.js";
import { smoothed } from "./fronts.js";
import { centre, distance, extent, hexAt, same, WIDTH } from "./hexes.js";
import { nameAt, placeLabels } from "./labels.js";
import { TerrainGrid } from "./terrain-grid.js";
import { TileCache } from "./tile-cache.js";
import { Viewport } from "./viewport.js";

/** @typedef {import("./counters.js").Piece} Piece */
/** @typedef {import("./hexes.js").Point} Point */
/**
 * @typedef {object} Scene
 * @property {Piece[]} pieces
 * @property {ObjectiveView[]} objectives
 * @property {[Hex, string][]} terrain What differs from the briefing's map.
 * @property {Place[]} places Those that are not on the briefing's map.
 * @property {SVGElement[]} annotations
 * @property {boolean} dark
 */
/**
 * @typedef {object} MapHandlers
 * @property {(hex: Hex) => void} pointed The cursor has moved.
 * @property {(hex: Hex, named: string) => void} [picked] If it was by a name, `named` is the id
 *   of its unit or contact, or the name of its place.
 * @property {(start: Hex, end: Hex) => void} [drawn] A front has been drawn.
 * @property {(hex: Hex) => ((to: Hex) => void) | null} [lifted] What to do with a piece that is dragged from there.
 */
/**
 * @typedef {object} Opening
 * @property {Hex[]} men All are shown at first. With none, the whole map is.
 * @property {Hex[]} places As many are shown too as leave the map legible, the nearest first.
 * @property {string[]} keptAs The names under which its position is kept through a reload.
 */

/** @type {Record<string, Point>} */
const STEPS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const LEGIBLE = 0.55;
/** Further out than this, blocks cannot be told apart. */
const DISCERNIBLE = 0.3;
const KEYS =
  "The map. Arrows move the cursor, Enter picks, plus and minus zoom, N finds the next unit.";

export class MapView {
  /** @type {Hex | null} */
  cursor = null;
  /** @type {Scene} */
  #scene = { pieces: [], objectives: [], terrain: [], places: [], annotations: [], dark: false };
  /** @type {[Piece, number, number][]} */
  #placed = [];
  /** @type {import("./labels.js").Label[]} */
  #labels = [];
  #drawnAt = 1;
  #blocks = new Counters();
  #annotations = svg("g");
  #names = svg("g", { class: "names" });
  #pointer = svg("g");
  #rule = h("div", { class: "rule", "aria-hidden": "true" });

  /**
   * @param {Briefing} briefing
   * @param {MapHandlers} handlers
   * @param {Opening} opening
   */
  constructor(briefing, handlers, opening) {
    this.briefing = briefing;
    this.handlers = handlers;
    this.opening = opening;
    /** @type {Bookmark<{middle: Point, scale: number}>} */
    this.bookmark = new Bookmark(...opening.keptAs);
    this.grid = new TerrainGrid(briefing);
    this.tiles = new TileCache(this.grid);
    this.extent = extent(briefing.ground);
    this.frontTool = new FrontTool(briefing.ground.hex_metres, (start, end) =>
      handlers.drawn?.(start, end),
    );
    const { sketch } = this.frontTool;
    const layers = [this.#annotations, this.#pointer, this.#blocks.element, this.#names, sketch];
    this.overlay = svg("svg", { viewBox: `0 0 ${this.extent.join(" ")}` }, layers);
    const sheets = [this.tiles.element, this.overlay];
    this.world = h("div", { class: "world", "aria-hidden": "true" }, sheets);
    const onkeydown = (/** @type {KeyboardEvent} */ event) => this.#key(event);
    const roles = { class: "frame", tabindex: 0, role: "application", "aria-label": KEYS };
    this.frame = h("div", { ...roles, onkeydown }, this.world);
    this.viewport = new Viewport(this.frame, this.extent, {
      moved: () => this.#slide(),
      settled: () => this.#redraw(),
      tapped: (point) => this.#tap(...this.#meant(point)),
      hovered: (point) => this.frontTool.follow(this.grid.clamped(hexAt(point))),
      grabbed: (point, shift) =>
        this.frontTool.armed || (shift && this.frontTool.offered)
          ? this.#draw(this.grid.clamped(hexAt(point)))
          : this.#grab(this.#flagAt(point)?.at ?? hexAt(point)),
    });
    this.tools = div(
      "tools",
      button("+", () => this.viewport.zoom(1.5), { "aria-label": "Closer" }),
      button("−", () => this.viewport.zoom(1 / 1.5), { "aria-label": "Further" }),
    );
    this.element = div("map", this.frame, this.tools, this.#rule, this.frontTool.element);
    new ResizeObserver(() => this.#resize()).observe(this.frame);
  }

  /** @param {Scene} scene */
  show(scene) {
    if (String(scene.terrain) !== String(this.#scene.terrain)) {
      this.grid = new TerrainGrid(this.briefing, scene.terrain);
      this.tiles.setGrid(this.grid);
    }
    this.#scene = scene;
    this.grid.places = [...this.briefing.ground.places, ...scene.places];
    fill(this.#pointer, this.cursor && outline(this.cursor, "cursor"));
    this.#placed = laidOut(scene.pieces);
    this.#blocks.show(this.#placed);
    const held = scene.objectives.map(({ at, holder }) =>
      outline(at, "objective", holder ? colourOf(this.briefing, holder) : "#7a6a4a"),
    );
    fill(this.#annotations, scene.annotations, held);
    this.element.classList.toggle("night", scene.dark);
    this.#redraw();
  }

  /**
   * Puts the cursor there, and brings it into view.
   * @param {Hex | null} hex
   * @param {Hex[]} beside They stay in view if they can, unless he has moved the map himself.
   */
  point(hex, beside = []) {
    this.cursor = hex && this.grid.clamped(hex);
    fill(this.#pointer, this.cursor && outline(this.cursor, "cursor"));
    if (!this.cursor) return;
    const { viewport } = this;
    const all = [this.cursor, ...beside].map(centre);
    if (!viewport.width || viewport.shows(all[0])) return;
    const fit = viewport.scaleFor(all) >= Math.min(LEGIBLE, viewport.scale);
    if (fit && !viewport.byHand) viewport.takeIn(all, 0, viewport.scale);
    else viewport.centreOn(all[0]);
  }

  /** @param {Hex} hex */
  shows(hex) {
    return this.viewport.shows(centre(hex));
  }

  /** If any is out of view, the map moves, and may draw back. @param {Hex[]} hexes */
  keepInView(hexes) {
    const { viewport } = this;
    const points = hexes.map(centre);
    if (viewport.width && !points.every((point) => viewport.shows(point))) {
      viewport.takeIn(points, Math.min(LEGIBLE, viewport.scale), viewport.scale);
    }
  }

  /**
   * Shows most of the action, close enough to see. A reader who has chosen his own part of it is left there.
   * @param {Hex[]} hexes The chief one first.
   */
  follow(hexes) {
    const { viewport } = this;
    const shown = hexes.map((hex) => viewport.shows(centre(hex)));
    const count = shown.filter(Boolean).length;
    if (!viewport.width || !hexes.length || (viewport.byHand && count)) return;
    if (viewport.scale < DISCERNIBLE) viewport.takeIn(hexes.map(centre), DISCERNIBLE, LEGIBLE);
    else if (!shown[0] || 2 * count <= hexes.length) this.keepInView(hexes);
  }

  /** With a button, to see the drawn ground instead. @param {string} base64 */
  async layUnder(base64) {
    const bytes = Uint8Array.from(atob(base64), (each) => each.charCodeAt(0));
    const picture = await createImageBitmap(new Blob([bytes])).catch(() => null);
    const show = (/** @type {boolean} */ on) => {
      this.tiles.picture = on ? picture : null;
      this.tiles.setGrid(this.grid);
      this.#redraw();
    };
    if (!picture) return;
    this.tools.append(toggle("▨", "Show the picture", show, true));
    show(true);
  }

  /** A flag flies out over the next hex. @param {Point} point */
  #flagAt([east, south]) {
    return this.#placed.findLast(
      ([piece, x, y]) => flies(piece) && Math.hypot(x + 5 - east, y - 9 - south) < 12,
    )?.[0];
  }

  /**
   * A name stands for what it names, unless it has had to be written over a block. A front may
   * end anywhere along a long place, or under the name of a unit.
   * @param {Point} point @returns {[Hex, string]}
   */
  #meant(point) {
    const name = nameAt(this.#labels, point);
    if (this.frontTool.armed)
      return [name && name.sort !== "unit" && !name.course ? name.at : hexAt(point), ""];
    const flag = this.#flagAt(point);
    const onABlock = this.#placed.some(([, x, y]) => Math.hypot(x - point[0], y - point[1]) < 10);
    return name && !flag && !onABlock ? [name.at, name.named] : [flag?.at ?? hexAt(point), ""];
  }

  /** What the ground is, in words. @param {Hex} hex */
  describe(hex) {
    const { name, hazard } = this.grid.terrain(hex);
    const height = this.grid.height(...hex);
    const facts = [hazard && hazard !== name ? `${name} (a hazard)` : name];
    return {
      title: `${hex} ${this.grid.place(hex)?.name ?? ""}`.trim(),
      facts: height ? [...facts, `height ${height}`] : facts,
    };
  }

  #resize() {
    const { viewport, frame } = this;
    if (!frame.clientWidth || !frame.clientHeight) return;
    const first = !viewport.width;
    const { middle, scale, whole } = viewport;
    [viewport.width, viewport.height] = [frame.clientWidth, frame.clientHeight];
    if (first) this.#open();
    else viewport.centreOn(middle, scale <= whole ? 0 : scale);
    this.#redraw();
  }

  #open() {
    const { viewport, opening } = this;
    const kept = this.bookmark.read();
    if (kept) return viewport.centreOn(kept.middle, kept.scale);
    if (!opening.men.length) return viewport.centreOn([0, 0], 0);
    const points = opening.men.map(centre);
    const least = Math.min(LEGIBLE, viewport.scaleFor(points));
    const away = (/** @type {Hex} */ hex) => distance(hex, opening.men[0]);
    for (const place of opening.places.toSorted((a, b) => away(a) - away(b)).map(centre))
      if (viewport.scaleFor([...points, place]) >= least) points.push(place);
    viewport.takeIn(points, 0, 1);
  }

  #slide() {
    const { x, y, scale, box, middle, width } = this.viewport;
    if (width) this.bookmark.keep({ middle, scale });
    this.world.style.transform = `translate(${Math.round(x)}px, ${Math.round(y)}px) scale(${scale / this.#drawnAt})`;
    if (scale === this.#drawnAt) this.tiles.cover(box, scale);
  }

  #redraw() {
    const { scale, width } = this.viewport;
    if (!width) return;
    this.#drawnAt = scale;
    this.tiles.element.style.transform = `scale(${scale})`;
    this.overlay.setAttribute("width", String(this.extent[0] * scale));
    this.overlay.setAttribute("height", String(this.extent[1] * scale));
    this.overlay.style.setProperty("--hair", `${Math.max(0.8, 1 / scale)}px`);
    const blocks = this.#placed.map(([, x, y]) => [x, y]);
    this.#labels = placeLabels(this.#allNames(), blocks, this.viewport);
    this.#names.replaceChildren(...this.#labels.map(({ element }) => element));
    this.#slide();
    const metres = this.briefing.ground.hex_metres / (WIDTH * scale);
    const tens = 10 ** Math.floor(Math.log10(110 * metres));
    const length = tens * ([5, 2].find((each) => each * tens <= 110 * metres) ?? 1);
    this.#rule.style.width = `${length / metres}px`;
    fill(this.#rule, length < 1000 ? `${length} m` : `${figure(length / 1000)} km`);
  }

  #allNames() {
    const given = new Set(this.#scene.places.map(({ name }) => name));
    /** @type {import("./labels.js").Name[]} */
    const names = this.grid.places.map(({ name: text, at, course }) => {
      const [x, y] = centre(at);
      const place = { text, x, y, at, named: text };
      const points = this.#scene.objectives.find((each) => each.name === text)?.points;
      if (points) return { ...place, text: `${text} ◆${points}`, sort: "objective", rank: 60 };
      if (course.length > 1)
        return { ...place, sort: "feature", rank: 20, course: smoothed(course) };
      // The umpire names a place because it matters now.
      return { ...place, sort: "place", rank: given.has(text) ? 50 : 15 };
    });
    for (const [{ label, rank, colour, at, id, ghost, kind }, x, y] of this.#placed) {
      const named = (!ghost && id) || "";
      const tucked = Boolean(kind?.body);
      if (label) names.push({ text: label, x, y, at, named, sort: "unit", rank, colour, tucked });
    }
    return names;
  }

  /** @param {Hex} hex */
  #tap(hex, named = "") {
    if (!this.grid.has(hex)) return;
    this.cursor = hex;
    fill(this.#pointer, outline(hex, "cursor"));
    this.handlers.pointed(hex);
    if (this.frontTool.armed) this.frontTool.pick(hex);
    else this.handlers.picked?.(hex, named);
  }

  /** A drag that is cut short, as by a second finger, draws nothing. @param {Hex} start */
  #draw(start) {
    const tool = this.frontTool;
    let moved = false;
    return (/** @type {Point | null} */ point, /** @type {boolean} */ dropped) => {
      const end = point && this.grid.clamped(hexAt(point));
      moved ||= Boolean(end);
      if (end && !dropped) return tool.stretch(start, end);
      if (moved) tool.arm(tool.armed);
      if (end) tool.finish(start, end);
    };
  }

  /** @param {Hex} from */
  #grab(from) {
    const drop = this.handlers.lifted?.(from);
    if (!drop) return null;
    return (/** @type {Point | null} */ point, /** @type {boolean} */ dropped) => {
      const to = point && this.grid.clamped(hexAt(point));
      fill(this.#pointer, to && [arrow([from, to], "route", "#3d2f22"), outline(to, "cursor")]);
      if (!to || !dropped || same(from, to)) return;
      drop(to);
      fill(this.#pointer, arrow([from, to], "route", "#3d2f22"));
    };
  }

  /** @param {KeyboardEvent} event */
  #key(event) {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const { viewport } = this;
    const at = this.cursor ?? hexAt(viewport.middle);
    const step = STEPS[event.key]?.map((each) => each * (event.shiftKey ? 5 : 1));
    if (step) this.point([at[0] + step[0], at[1] + step[1]]);
    else if (event.key === "Enter" || event.key === " ") this.#tap(at);
    else if ("+=-".includes(event.key)) viewport.zoom(event.key === "-" ? 1 / 1.5 : 1.5);
    else if (event.key.toLowerCase() === "f") this.frontTool.arm(!this.frontTool.armed);
    else if (event.key.toLowerCase() === "n") {
      const spots = [...new Map(this.#scene.pieces.map((p) => [String(p.at), p.at])).values()];
      this.point(spots[(spots.findIndex((spot) => same(spot, at)) + 1) % spots.length] ?? at);
    } else return;
    event.preventDefault();
    if (!this.cursor) return;
    this.frontTool.follow(this.cursor);
    this.handlers.pointed(this.cursor);
  }
}
