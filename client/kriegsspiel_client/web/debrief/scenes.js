// One step of the debrief, as it is drawn and told.

import { colourOf, figure, isDark } from "../base/format.js";
import { arrow, courier, line } from "../map/annotations.js";
import { frontLine } from "../map/fronts.js";
import { distance, same } from "../map/hexes.js";
import { addGhosts, pieceOf } from "../map/pieces.js";

/** The marks of one leader, if any is chosen. @param {Debrief} debrief @param {Step["beliefs"]} numbers @param {Pointer} at */
const his = ({ marks }, numbers, { leader }) =>
  leader && Object.hasOwn(numbers, leader) ? numbers[leader].map((n) => marks[n]) : [];

/** The letters of this step. Under a leader's picture, only his and the one that is followed. @param {Debrief} debrief @param {Pointer} at */
export const postAt = ({ steps, letters }, { step, leader, letter: followed }) =>
  steps[step].post.filter(
    ({ letter: n }) =>
      !leader || n === followed || [letters[n].sender, letters[n].to].includes(leader),
  );

/** @param {Debrief} debrief @param {Pointer} at */
function couriers(debrief, at) {
  const { letters, briefing } = debrief;
  const riders = postAt(debrief, at).flatMap(({ letter, state, courier: hex }) => {
    const { track, first_step: first, side } = letters[letter];
    const [colour, behind] = [colourOf(briefing, side), track.slice(0, at.step - first + 1)];
    const rider = hex ? [courier(hex, colour, ["lost", "captured"].includes(state))] : [];
    return behind.length > 1 ? [line(behind, "track", colour), ...rider] : [];
  });
  const { track, side } = letters[at.letter ?? -1] ?? {};
  return track?.length ? [arrow(track, "followed", colourOf(briefing, side)), ...riders] : riders;
}

/**
 * Under a leader's picture, the enemies whom he has not placed are pale, and each of his own who
 * is not where he thinks is tied to its ghost.
 * @param {Debrief} debrief @param {Pointer} at @param {boolean} alone
 * @returns {import("../map/map-view.js").Scene}
 */
export function sceneOf(debrief, at, alone) {
  const { briefing, marks, steps } = debrief;
  const step = steps[at.step];
  const { clock, ages, objectives, terrain } = step;
  const missed = his(debrief, step.unplaced, at);
  /** @param {Mark} mark @param {number} n */
  const drawn = (mark, n) => {
    const noun = briefing.rulebook.kinds[mark.kind ?? ""]?.noun ?? "troops";
    const key = mark.unit ?? `contact ${n} ${mark.at}`;
    const piece = { ...pieceOf(briefing, mark, mark.unit ? mark.name : noun, clock, ages), key };
    if (at.leader && mark.unit === at.leader) return { ...piece, chosen: true, rank: 70 };
    return missed.includes(mark) ? { ...piece, faded: 1.05, rank: piece.rank - 5 } : piece;
  };
  const field = { objectives, terrain, places: [], dark: isDark(briefing, clock) };
  if (alone)
    return { ...field, pieces: his(debrief, step.beliefs, at).map(drawn), annotations: [] };
  const pieces = step.truth.map((n) => marks[n]).map(drawn);
  const annotations = [
    ...step.fronts.map((f) => frontLine(f.front, f.attacked, colourOf(briefing, f.side))),
    ...step.shots.map((shot) => line(shot, "shot")),
    ...couriers(debrief, at),
  ];
  addGhosts(pieces, annotations, his(debrief, step.mistaken, at).map(drawn));
  return { ...field, pieces, annotations };
}

/**
 * What there is to see, from its middle outward: the letter that is followed, a turning point, the
 * fighting, or else whoever has moved. @param {Debrief} debrief @param {Pointer} at
 */
export function actionOf({ steps, marks, letters, turning_points: points }, at) {
  const { shots, truth } = steps[at.step];
  const whereabouts = (/** @type {number} */ n) => `${marks[n].unit} ${marks[n].at}`;
  const stood = new Set(steps[Math.max(0, at.step - 1)].truth.map(whereabouts));
  const letter = letters[at.letter ?? -1];
  const spots =
    [
      letter?.track.slice(0, at.step - letter.first_step + 1).slice(-1) ?? [],
      points.flatMap(({ step, at: hex }) => (step === at.step && hex ? [hex] : [])).slice(0, 1),
      shots.map(([, target]) => target),
      truth.filter((n) => !stood.has(whereabouts(n))).map((n) => marks[n].at),
    ].find((each) => each.length) ?? [];
  return spots
    .map((hex) => ({ hex, apart: spots.reduce((sum, other) => sum + distance(hex, other), 0) }))
    .sort((a, b) => a.apart - b.apart)
    .map(({ hex }) => hex);
}

/** Who is in a hex, and who was believed to be. @param {Debrief} debrief @param {Pointer} at @param {Hex} hex */
export function whoIsAt(debrief, at, hex) {
  const { ages, truth, beliefs } = debrief.steps[at.step];
  const told = (/** @type {Mark[]} */ marks) =>
    marks
      .filter((mark) => same(mark.at, hex))
      .map(({ unit, name, strength, state, as_of: seen, kind }) => {
        const arm = debrief.briefing.rulebook.kinds[kind ?? ""];
        const size = unit && strength && !arm?.body && `${figure(strength)} ${arm?.noun}`;
        const age = ages[seen ?? ""] && `${ages[seen ?? ""]} old`;
        return [name, size, state !== "steady" && state, age].filter(Boolean).join(", ");
      })
      .join("; ");
  return {
    truth: told(truth.map((n) => debrief.marks[n])),
    believed: told(his(debrief, beliefs, at)),
  };
}
