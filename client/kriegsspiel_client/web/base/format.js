// Times, numbers and sides, as every page writes them.

const DAYS = "Sun Mon Tue Wed Thu Fri Sat".split(" ");
const MONTHS = "Jan Feb Mar Apr May Jun Jul Aug Sep Oct Nov Dec".split(" ");

/** @param {Briefing} briefing @param {string | null} side */
export const colourOf = ({ display }, side) => display.side_colours[side ?? ""] ?? "#6e4646";

/** '09:40'; on campaign, '16 Jun 09:40'. @param {Briefing} briefing @param {string} moment */
export function hour({ display }, moment) {
  const day = `${Number(moment.slice(8, 10))} ${MONTHS[Number(moment.slice(5, 7)) - 1]} `;
  return (display.shows_date ? day : "") + moment.slice(11, display.shows_seconds ? 19 : 16);
}

/** From 0 for fresh news to 1 for old. @param {Briefing} briefing @param {string} moment @param {string} clock */
export function staleness({ display }, moment, clock) {
  const seconds = (Date.parse(`${clock}Z`) - Date.parse(`${moment}Z`)) / 1000;
  return Math.min(1, seconds / display.old_news_seconds);
}

/** For a chart or a countdown. The server words the age of news. @param {number} seconds */
export function roughDuration(seconds) {
  if (seconds < 120) return `${seconds} s`;
  return seconds < 7200 ? `${Math.round(seconds / 60)} min` : `${Math.round(seconds / 3600)} h`;
}

/** @param {Briefing} briefing @param {string} clock */
export function isDark({ rulebook: { sight } }, clock) {
  const now = Number(clock.slice(11, 13));
  return now < sight.dawn_hour || now >= sight.dusk_hour;
}

/** @param {number} number */
export const figure = (number) => number.toLocaleString("en");

/** @param {number} metres */
export const lengthOf = (metres) =>
  metres < 5000 ? `${figure(metres)} m` : `${Math.round(metres / 1000)} km`;

/** @param {number} number @param {string} noun */
export const counted = (number, noun) => `${figure(number)} ${noun}${number === 1 ? "" : "s"}`;

/** @param {string} text @param {number} most */
export function shortened(text, most) {
  const letters = [...text];
  return letters.length > most ? `${letters.slice(0, most - 1).join("")}…` : text;
}

/** 'Fri 1 Jan, 18:00', by this machine's clock. @param {string} moment In UTC. */
export function dayAndHour(moment) {
  const at = new Date(moment);
  const time = [at.getHours(), at.getMinutes()].map((n) => String(n).padStart(2, "0")).join(":");
  return `${DAYS[at.getDay()]} ${at.getDate()} ${MONTHS[at.getMonth()]}, ${time}`;
}
