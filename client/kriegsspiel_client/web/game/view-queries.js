// Small questions about a view.

/** A spectator may be shown the truth, but has none of the umpire's powers. @param {Briefing} briefing */
export const isUmpire = ({ seat, spectator }) => seat === "umpire" && !spectator;

/** Whom `me` means. Nobody, where the view is the truth. @param {View} view */
export const me = ({ picture, seat }) =>
  picture.units.find(({ id }) => id === (picture.figure ?? seat));

/** @param {UnitView} unit */
export const isOnTheMap = ({ state, note_codes }) =>
  state !== "gone" && state !== "expected" && !note_codes.includes("no longer there");

/** The beginning of a line about a unit. @param {Briefing} briefing @param {UnitView} unit */
export const addressed = ({ display }, { address }) =>
  display.line_opening.split("{}").join(address ?? "");

/** The unit that a line is begun for. @param {Briefing} briefing @param {View} view @param {string} line */
export function addressee(briefing, view, line) {
  const typed = line.trimStart().toLowerCase();
  return view.picture.units.find(
    (unit) => unit.address && typed.startsWith(addressed(briefing, unit).trimEnd().toLowerCase()),
  );
}

/** The names of the other seats that are awaited, less any known to be empty. @param {Briefing} briefing @param {View} view */
export const stillWriting = ({ seats }, { desk, seat }) =>
  desk.waiting_for
    .filter((each) => each !== seat && !desk.untaken.includes(each))
    .map((each) => seats[each] ?? each);

/** The news with which this window opened. Of a long summary, only its first point. @param {View} view */
export function digest({ log, status }) {
  const text = log.findLast((line) => line.digest && line.clock === status.clock)?.text ?? "";
  return text.replace(/\n.*/s, " The rest is under News.");
}

/** What he has been told of his matters that have just left the umpire's queue. @param {View} before @param {View} now */
export function rulings(before, now) {
  const fewer = now.desk.with_umpire.length < before.desk.with_umpire.length;
  if (!fewer || now.status.window !== before.status.window) return [];
  const [line, letter] = [before.log, before.letters].map((had) => had.at(-1)?.id ?? 0);
  const answers = now.letters.filter(({ id, from }) => id > letter && from === "umpire");
  const lines = now.log.filter(({ id }) => id > line).map(({ text }) => text);
  return [...lines, ...answers.map(({ text }) => `The umpire answers. ${text}`)];
}

/** The scenario's notes that came with this window. @param {View} view */
export const notes = (view) =>
  me(view)
    ? view.letters.filter(({ kind, arrived }) => kind === "note" && arrived === view.status.clock)
    : [];

/** '5,200 infantry'. @param {Briefing} briefing @param {UnitView} unit */
export function strength({ rulebook }, unit) {
  const kind = rulebook.kinds[unit.kind];
  if (kind.body) return kind.noun;
  const size = kind.serves_guns ? unit.guns : unit.strength;
  return kind.troops ? `${size.toLocaleString("en")} ${kind.noun}` : "";
}

/** Why he cannot write as usual, if he cannot. @param {Briefing} briefing @param {View} view */
export const standstill = ({ display: { phrases } }, { status, desk }) =>
  phrases.cannot_write[status.state] ?? phrases.cannot_write[desk.played_by];

/** The lines that have left his desk without going: he took them back, or the game was turned back. @param {View} before @param {View} now */
export function unsent(before, now) {
  const played = now.status.clock > before.status.clock || now.status.result;
  if (played || before.desk.played_by === "computer") return [];
  const left = new Set(now.desk.written.map(({ text }) => text));
  return before.desk.written.filter(({ text }) => !left.has(text));
}
