// One step of the debrief, as it is drawn and told.

import { colourOf, figure, isDark } from "../base/format.js";
import { arrow, courier, line } from "../map/annotations.js";
import { frontLine } from "../map/fronts.js";
import { same } from "../map/hexes.js";
import { addGhosts, pieceOf } from "../map/pieces.js";

/** @param {Debrief} debrief @param {Pointer} at */
function marksAt({ steps, marks }, { step, leader }) {
  const { truth, beliefs } = steps[step];
  const believed = leader && Object.hasOwn(beliefs, leader) ? beliefs[leader] : [];
  return { truth: truth.map((n) => marks[n]), believed: believed.map((n) => marks[n]) };
}

/** @param {Debrief} debrief @param {Pointer} at */
function post({ letters, briefing }, { step, leader, letter }) {
  return letters.flatMap((each, number) => {
    const { track, first_step: first, last_step: last } = each;
    const colour = colourOf(briefing, each.side);
    const waylaid = ["lost", "captured"].includes(each.fate);
    const his = !leader || leader === each.sender || leader === each.to;
    const rides = first < step && step <= last && (his || number === letter);
    if (!track.length) return [];
    const whole = number === letter ? [arrow(track, "followed", colour)] : [];
    if (!rides) return whole;
    const behind = track.slice(0, step - first + 1);
    const there = step === last && each.fate === "arrived";
    const rider = there ? [] : [courier(track[step - first], colour, waylaid && step === last)];
    return [...whole, line(behind, "track", colour), ...rider];
  });
}

/**
 * Under a leader's picture, the enemies whom he has not placed are pale, and each of his own who
 * is not where he thinks is tied to its ghost.
 * @param {Debrief} debrief @param {Pointer} at @param {boolean} alone
 * @returns {import("../map/map-view.js").Scene}
 */
export function sceneOf(debrief, at, alone) {
  const { briefing } = debrief;
  const { clock, holders, terrain, shots, ages, unplaced, fronts } = debrief.steps[at.step];
  const { truth, believed } = marksAt(debrief, at);
  const missed = Object.hasOwn(unplaced, at.leader ?? "") ? unplaced[at.leader ?? ""] : [];
  /** @param {Mark} mark @param {number} n */
  const drawn = (mark, n) => {
    const noun = briefing.rulebook.kinds[mark.kind ?? ""]?.noun ?? "troops";
    const key = mark.unit ?? `contact ${n} ${mark.at}`;
    const piece = { ...pieceOf(briefing, mark, mark.unit ? mark.name : noun, clock, ages), key };
    if (at.leader && mark.unit === at.leader) return { ...piece, chosen: true, rank: 70 };
    const pale = missed.some((number) => debrief.marks[number] === mark);
    return pale ? { ...piece, faded: 1.05, rank: piece.rank - 5 } : piece;
  };
  const pieces = (alone ? believed : truth).map(drawn);
  const lines = fronts.map(({ front, attacked, side }) =>
    frontLine(front, attacked, colourOf(briefing, side)),
  );
  const annotations = alone
    ? []
    : [...lines, ...shots.map((shot) => line(shot, "shot")), ...post(debrief, at)];
  if (!alone) addGhosts(pieces, annotations, believed.map(drawn));
  const objectives = briefing.ground.places
    .filter(({ points }) => points)
    .map((place) => ({ ...place, holder: holders[place.name] ?? null }));
  return { pieces, annotations, objectives, terrain, dark: isDark(briefing, clock) };
}

/** Who is in a hex, and who was believed to be. @param {Debrief} debrief @param {Pointer} at @param {Hex} hex */
export function whoIsAt(debrief, at, hex) {
  const { ages } = debrief.steps[at.step];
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
  const { truth, believed } = marksAt(debrief, at);
  return { truth: told(truth), believed: told(believed) };
}
