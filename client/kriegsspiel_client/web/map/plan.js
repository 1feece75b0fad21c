// A leader's plan: the routes and lines of his standing orders and of those on his desk.

import { svg } from "../base/dom.js";
import { colourOf } from "../base/format.js";
import { arrow } from "./annotations.js";
import { frontLine, orderedLine } from "./fronts.js";

/** An order of only these leaves the standing order in force. */
const AMENDING = ["form", "feat", "face", "reload", "cease_fire", "open_fire"];
const REPLACED = "#6f6a60";
const CROSS = "M-6-6L6 6M6-6L-6 6";
/** Each is drawn over those before it. */
const STAGES = ["replaced", "confirmed", "sent", "written"];

/** Whether a line on the desk will replace its standing order at once. @param {View} view @param {UnitView} unit */
const isReplaced = ({ desk }, { address }) =>
  desk.written.some(
    ({ order, order_data: data }) =>
      [`${address}:`, `${address}, by `].some((opening) => order?.startsWith(opening)) &&
      !data?.starts &&
      data?.steps.some(({ verb }) => !AMENDING.includes(verb)),
  );

/** Once a step is begun, its front stands for its line. @param {OrderView | null} order */
const linesOf = (order, begun = false) =>
  (order ? [order.steps.slice(begun || order.done ? 1 : 0), ...order.provisos].flat() : [])
    .map(({ line }) => line)
    .filter((line) => line.length);

/** The fronts that commands are known to have. @param {Briefing} briefing @param {View} view */
export function fronts(briefing, view) {
  return view.picture.units.flatMap((unit) => {
    const { front, order_data: order, side } = unit;
    if (!front) return [];
    const verb = order && !order.done ? order.steps[0]?.verb : "";
    const attacked = briefing.display.attacking_verbs.includes(verb);
    return isReplaced(view, unit)
      ? [svg("g", { class: "order replaced" }, frontLine(front, attacked, REPLACED))]
      : [frontLine(front, attacked, colourOf(briefing, side))];
  });
}

/**
 * @param {Briefing} briefing @param {View} view @param {string} colour For the desk.
 * @param {UnitView[]} units Those on the map. @param {string} [chosen] Whose order stands out.
 */
export function orders(briefing, view, colour, units, chosen) {
  const standing = units
    .filter(({ address, state }) => address && state !== "down")
    .map((unit) => ({
      stage: isReplaced(view, unit) ? "replaced" : unit.unconfirmed ? "sent" : "confirmed",
      route: unit.route,
      lines: unit.unconfirmed ? linesOf(unit.told_data) : linesOf(unit.order_data, !!unit.front),
      colour: colourOf(briefing, unit.side),
      unit: unit.id,
    }));
  const written = view.desk.written.map(({ route, order_data: order, replaced_by: later }) => ({
    stage: later === null ? "written" : "replaced",
    route,
    lines: linesOf(order),
    colour,
    unit: null,
  }));
  return [...standing, ...written]
    .filter(({ route, lines }) => route.length > 1 || lines.length)
    .sort((a, b) => STAGES.indexOf(a.stage) - STAGES.indexOf(b.stage))
    .map(({ stage, route, lines, colour, unit }) => {
      const [ink, head] = stage === "replaced" ? [REPLACED, CROSS] : [colour];
      return svg(
        "g",
        { class: `order ${stage}${unit === chosen ? " chosen" : ""}`, "data-order": unit },
        lines.map((hexes) => orderedLine(hexes, ink)),
        route.length > 1 && arrow(route, stage === "written" ? "route" : "way", ink, head),
      );
    });
}
