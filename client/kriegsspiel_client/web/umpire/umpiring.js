// What only an umpire's board has: offers for what he points at, pages, invitations and warnings.

import { button, fill, h, named, p, quiet } from "../base/dom.js";
import { shortened } from "../base/format.js";
import { RepeatGuard } from "../base/repeat-guard.js";
import { showDialog } from "../game/dialogs.js";
import { invitationSlot } from "../game/umpire-console.js";
import { same } from "../map/hexes.js";
import { linkRow } from "./invitations.js";
import { pageOfLines } from "./page.js";
import { PageDialog } from "./page-dialog.js";

const MOST_OFFERS = 4;
const RESOLVES = /^\s*resolve\b(?!\s+again)/i;

/**
 * @typedef {object} BoardActs
 * @property {(line: string, window: number) => void} send
 * @property {(text: string) => void} say
 * @property {() => void} dropPick Empties the order line, if picks on the map began it.
 * @property {() => void} showMap
 */

export class Umpiring {
  /** @type {Hex | null} */
  #hex = null;
  /** @type {((hex: Hex | null) => void) | null} A form that waits for a hex. */
  #picking = null;
  #offered = "";
  #facts = "";
  #invited = "";

  /**
   * @param {import("../game/connection.js").Connection} connection @param {View} view
   * @param {HTMLElement} offers Where the things in the hex that he points at are offered.
   * @param {BoardActs} acts
   */
  constructor(connection, view, offers, acts) {
    this.offers = offers;
    this.connection = connection;
    this.view = view;
    this.acts = acts;
    this.pages = new PageDialog({
      browse: (name) => this.#browse(name),
      window: () => this.view.status.window,
      send: acts.send,
      say: acts.say,
      pick: (picked) => {
        this.#picking = picked;
        acts.showMap();
        this.#offer();
      },
    });
    this.changed(view);
  }

  /** @param {View} view */
  changed(view) {
    this.view = view;
    const { status, console } = view;
    if (!console) return;
    const { seats, overrides, queue, scheduled, notes } = console;
    const players = seats.map(({ id, player, connected }) => [id, player, connected]);
    const lists = [queue, scheduled, notes, players];
    const facts = JSON.stringify([status.window, status.state, overrides, lists]);
    if (facts !== this.#facts) this.pages.refresh();
    this.#facts = facts;
    this.#offer();
    this.#invite(JSON.stringify([overrides, seats.map(({ id }) => id)]));
  }

  /** After a break, a code may have been changed from the server's own machine. */
  linked() {
    this.#invited = "";
    this.changed(this.view);
  }

  /** Says whether a form was waiting for the hex, and has taken it. @param {Hex | null} hex */
  point(hex) {
    const picking = this.#picking;
    this.#picking = null;
    if (!picking) this.#hex = hex;
    this.#offer();
    picking?.(hex);
    return picking !== null;
  }

  /** @param {string} name */
  open(name) {
    this.#picking = null;
    this.#offer();
    this.pages.open(name);
  }

  /** Says whether it has asked him about the line, which must then not be sent. @param {string} line */
  warns(line) {
    const { console, status } = this.view;
    if (!console?.unsettled || !RESOLVES.test(line)) return false;
    const dialog = showDialog("Resolve now?", h("p", { class: "text" }, console.unsettled), [
      ["Resolve anyway", () => this.acts.send(line, status.window)],
      ["Go to the queue", () => this.open("queue")],
    ]);
    new RepeatGuard(dialog).start();
    return true;
  }

  /** Says whether it has shown the answer. @param {Answer} answer @param {string} line */
  answered(answer, line) {
    const { ok, code, text, window } = answer;
    if (code === "conflict" && /^\s*publish\W*$/i.test(line)) {
      this.pages.close();
      this.acts.say("Not published.");
      const dialog = showDialog("Publish all the same?", p(text), [
        ["Publish anyway", () => this.acts.send("publish anyway", window)],
        ["Look at it again"],
      ]);
      new RepeatGuard(dialog).start();
      return true;
    }
    if (this.pages.answered(answer, line)) {
      this.acts.say("");
      return true;
    }
    if (!ok || !text.includes("\n") || line.includes(":")) return false;
    this.acts.say(`✓ ${shortened(line, 80)}`);
    this.pages.open(`line:${line}`, pageOfLines(shortened(line, 60), text));
    return true;
  }

  /** @param {string} page */
  async #browse(page) {
    const address = new URL(".", location.href).href;
    return (await this.connection.ask("browse", { page, address }))?.page ?? null;
  }

  /** @param {string} facts What the codes depend on. */
  async #invite(facts) {
    if (facts === this.#invited) return;
    this.#invited = facts;
    const found = await this.#browse("seats");
    for (const { title, page, invite } of found?.entries ?? []) {
      const seat = this.view.console?.seats.find(({ id }) => page === `seat:${id}`);
      if (!seat) continue;
      const label = (/** @type {string} */ what) => ({ "aria-label": `${what}: ${title}` });
      const opener = (/** @type {string} */ what) =>
        button(what, () => this.open(page), label(what));
      const hand = opener("Hand over");
      const slot = invitationSlot(seat.id);
      if (slot.dataset.link === (invite?.link ?? "")) continue;
      slot.dataset.link = invite?.link ?? "";
      fill(slot, invite ? linkRow(invite, title, [opener("QR code"), hand]) : opener("Invite"));
    }
  }

  /** Each is a label and a page. @param {Hex} hex @returns {string[][]} */
  #thingsAt(hex) {
    const { picture, console } = this.view;
    const units = picture.units.filter(({ at, state }) => state !== "gone" && same(at, hex));
    const riders = (console?.couriers ?? []).filter(({ at }) => same(at, hex));
    const things = [
      ...units.map(({ id, name }) => [shortened(name, 24), `unit:${id}`]),
      ...riders.map(({ id }) => [`✉ ${id}`, `letter:${id}`]),
    ];
    const more = things.length > MOST_OFFERS ? ` and ${things.length - MOST_OFFERS} more` : "";
    return [...things.slice(0, MOST_OFFERS), [`Hex ${hex}${more}`, `hex:${hex}`]];
  }

  #offer() {
    const things = this.#hex && !this.view.status.result ? this.#thingsAt(this.#hex) : [];
    const offered = this.#picking ? "picking" : JSON.stringify(things);
    if (offered === this.#offered) return;
    this.#offered = offered;
    const choose = (/** @type {string} */ page) => {
      this.acts.dropPick();
      this.open(page);
    };
    const buttons = things.map(([label, page]) => button(named(label), () => choose(page)));
    const cancel = button("Cancel", () => this.point(null));
    if (this.#picking) fill(this.offers, h("b", {}, "Pick the hex on the map."), cancel);
    else if (things.length) fill(this.offers, h("b", {}, "Change:"), buttons);
    else fill(this.offers, quiet("Point at a unit, a hex or a courier to change it."));
  }
}
