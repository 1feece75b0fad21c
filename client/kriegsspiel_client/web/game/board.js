// The whole screen: news from the connection to its parts, and lines back.

import { button, div, fill, h, harmless, paragraphs } from "../base/dom.js";
import { hour, shortened } from "../base/format.js";
import { same } from "../map/hexes.js";
import { DebriefScreen } from "./debrief-screen.js";
import { briefingText, endingDialog, howToPlay, resultDialog, showDialog } from "./dialogs.js";
import { letterEditor } from "./letter-editor.js";
import { MapPane } from "./map-pane.js";
import { OrderLine } from "./order-line.js";
import { choices } from "./reading.js";
import { Sidebar } from "./sidebar.js";
import { StatusBar } from "./status-bar.js";
import {
  addressed,
  addressee,
  digest,
  isOnTheMap,
  isUmpire,
  notes,
  standstill,
  unsent,
} from "./view-queries.js";

const LONGEST_REPLY = 420;
const CLOSES_THE_WINDOW = ["ready", "wait", "resolve", "publish"];
const WHOLE_MOVE = /^move \S+ to \d+,\d+ ?$/;

export class Board {
  /** @type {{seat: string, view: View | null, alone: boolean} | null} Whose picture the umpire has asked for. */
  #eyes = null;
  #unrolled = false;
  /** @type {HTMLDialogElement | null} */
  #result = null;
  /** @type {string | null} The reader of a letter that has just come back as a draft. */
  #givenBack = null;
  #banner = h("div", { class: "banner", hidden: true });
  /** @type {import("../umpire/umpiring.js").Umpiring | null} */
  #umpiring = null;
  /** Settles when an umpire's modules have come. Nobody else fetches them. */
  #equipped = Promise.resolve();

  /** @param {import("./connection.js").Connection} connection @param {Briefing} briefing @param {View} view */
  constructor(connection, briefing, view) {
    this.connection = connection;
    this.storage = connection.storage;
    this.briefing = briefing;
    this.view = view;
    this.mapPane = new MapPane(briefing, view, {
      picked: (hex, named) => this.#pick(hex, named),
      drawn: (start, end) => this.line.pick(end, start),
      lifted: (hex) => this.#lift(hex),
    });
    this.line = new OrderLine(connection, {
      sent: (line, more) => this.#submit(line, more),
      changed: (line) => this.mapPane.writing(line),
      read: (drawn) => this.mapPane.sketch(drawn),
    });
    this.statusBar = new StatusBar(connection, briefing, (line) => this.#press(line));
    this.sidebar = new Sidebar(briefing, this.storage, {
      send: (line) => this.#press(line),
      suggest: (line, hint) => this.#suggest(line, hint),
      point: (hex) => {
        this.mapPane.point(hex);
        this.#umpiring?.point(hex);
      },
      browse: (page) => this.#equipped.then(() => this.#umpiring?.open(page)),
      letter: (to) => this.#letter(to),
      watch: (seat) => this.#watch(seat),
      connection,
    });
    this.mapPane.element.prepend(this.#banner);
    const main = h("main", {}, this.mapPane.element, this.sidebar.element, this.line.element);
    this.element = div("board", this.statusBar.element, main);
    this.debriefScreen = new DebriefScreen(connection, this.element);
    fill(document.body, this.element, this.debriefScreen.element);
    this.line.write(this.storage.line);
    this.line.input.placeholder = isUmpire(briefing) ? "Any line, or help" : "NAME: what to do";
    document.addEventListener("keydown", (event) => this.#key(event));
    // The second of two taps would fall on whatever lay under the dialog.
    document.addEventListener("close", () => this.#guardAgainstRepeats(), true);
    document.addEventListener("visibilitychange", () => this.#entitle(false));
    if (isUmpire(briefing)) this.#equipped = this.#equip();
  }

  async #equip() {
    // Its room is made at once, so that the map never shifts under a finger.
    const offers = h("div", { class: "pointed", role: "group", "aria-label": "Change" });
    this.mapPane.element.append(offers);
    const { Umpiring } = await import("../umpire/umpiring.js");
    this.#umpiring = new Umpiring(this.connection, this.view, offers, {
      send: (line, window) => this.#send(line, { window }),
      say: (text) => this.line.say(text),
      dropPick: () => {
        if (!addressee(this.briefing, this.view, this.line.value)) return;
        this.line.take();
        this.line.say();
      },
      showMap: () => this.sidebar.makeWay(),
    });
  }

  /** @param {Hex} hex @param {string} named */
  #pick(hex, named) {
    if (this.briefing.spectator || this.view.status.result) return;
    if (this.#umpiring?.point(hex)) return;
    // He has gone on to point at something else, and has not sent the move.
    if (this.#umpiring && WHOLE_MOVE.test(this.line.value)) this.line.take();
    this.line.pick(hex, null, named);
  }

  /** @param {View} view @param {View | null} before */
  changed(view, before) {
    this.view = view;
    const opened = before !== null && view.status.window !== before.status.window;
    if (opened) {
      this.sidebar.turnOver();
      this.line.reading.follow(this.line.value);
    }
    if (before && !this.briefing.spectator) this.#giveBack(unsent(before, view));
    if (!view.status.result) this.#result?.close();
    this.#show();
    this.#look();
    this.#umpiring?.changed(view);
    this.debriefScreen.changed(view.status, before?.status);
    if (!before) this.#welcome();
    else if (view.status.result && !before.status.result) this.#ended(view.status.result);
    else if (view.console?.held && !before.console?.held) {
      this.sidebar.tabs.open(this.sidebar.work);
      this.sidebar.element.querySelector("[role=tabpanel]:not([hidden])")?.scrollTo(0, 0);
      const next = "Correct or reword anything in the console, and then press Publish.";
      this.line.say(h("b", {}, "The pulse is held. "), next);
    } else if (opened) {
      const back = view.console && view.status.clock <= before.status.clock;
      this.#announce(back ? "The game has been turned back." : digest(view));
    } else if (!view.console) this.#sayWhoPlays(before);
  }

  /** @param {View} before */
  #sayWhoPlays(before) {
    const { briefing, view } = this;
    const [was, now] = [before, view].map((each) => standstill(briefing, each));
    if (now && now !== was) this.line.say(h("b", {}, `${now}.`));
    else if (was && !now) this.line.say(h("b", {}, digest(view) || "The seat is yours."));
  }

  /** A letter becomes a draft again, and any other line goes into the history. @param {WrittenLine[]} lines */
  #giveBack(lines) {
    for (const { to, text } of lines) {
      if (to && to !== this.view.seat) {
        this.storage.giveBack({ to, text: text.replace(/^[^:]*:\s?/, "") });
        this.#givenBack = to;
      } else this.line.remember(text);
    }
  }

  linked() {
    if (this.briefing.underlay && !this.#unrolled) this.#unroll();
    if (this.connection.up) this.#umpiring?.linked();
    this.statusBar.show(this.view);
  }

  /** @param {Answer} answer @param {import("./seat-storage.js").Sent} sent */
  answered(answer, sent) {
    const [{ ok, text, window }, { line, letter }] = [answer, sent];
    if (this.#umpiring?.answered(answer, line)) return;
    const { status, console } = this.view;
    const reader = ok ? this.#givenBack : letter?.to;
    const again = reader && button("Open the draft", () => this.#letter(reader));
    this.#givenBack = null;
    if (!ok) {
      if (letter) this.storage.giveBack(letter);
      else if (this.line.value) this.line.remember(line);
      else this.#handBack(answer, sent);
      if (answer.proposals.length)
        this.line.say(h("b", {}, "Not sent. "), `“${shortened(line, 40)}” is not exact.`);
      else this.line.say(h("b", { class: "bad" }, "✗ Refused. "), text, " ", again);
    } else if (!again && (text.includes("\n") || text.length > LONGEST_REPLY)) {
      this.line.say(h("b", { class: "good" }, "✓ "), shortened(line, 80));
      const page = h("p", { class: text.includes("\n") ? "text typed" : "text" }, text);
      showDialog(shortened(line, 60), page);
    } else if (line === "resolve" && console?.held) return;
    else if (console || (window === status.window && !status.result) || letter) {
      this.line.say(h("b", { class: "good" }, "✓ "), text, " ", again);
    }
  }

  /** A line that was not taken returns, with any choice. @param {Answer} answer @param {import("./seat-storage.js").Sent} sent */
  #handBack(answer, sent) {
    const found = answer.window === this.view.status.window ? choices(this.view, answer, sent) : [];
    if (found.length || sent.line.includes(" ")) this.line.put(sent.line, sent.words);
    const asking = "Nothing is sent yet. Is this what you mean?";
    const heading = answer.proposals.length ? asking : answer.text;
    if (found.length) this.line.reading.offer(heading, found, this.line.value);
    else if (!answer.proposals.length) this.line.reading.follow("");
  }

  async #unroll() {
    const found = await this.connection.ask("unroll");
    if (!found?.picture || this.#unrolled) return;
    this.#unrolled = true;
    await this.mapPane.map.layUnder(found.picture);
  }

  #show() {
    const { view, briefing } = this;
    const eyes = this.#eyes;
    const clock = view.console?.held?.clock ?? view.status.clock;
    const dated = (/** @type {View} */ each) => ({ ...each, status: { ...each.status, clock } });
    const his = eyes?.view ? dated(eyes.view) : null;
    this.statusBar.show(view);
    const onlyLooks = briefing.spectator || Boolean(view.status.result && !view.console);
    this.element.classList.toggle("watching", onlyLooks);
    this.sidebar.show(dated(view), eyes?.seat ?? null);
    this.mapPane.show(his && eyes?.alone ? his : dated(view), eyes?.alone ? null : his);
    this.#banner.hidden = !eyes;
    if (!eyes) return;
    const name = view.console?.seats.find(({ id }) => id === eyes.seat)?.name;
    const words = eyes.alone ? `Through ${name}’s eyes` : `Hollow blocks are what ${name} believes`;
    const other = button(eyes.alone ? "Over the truth" : "Alone", () =>
      this.#watch(eyes.seat, !eyes.alone),
    );
    const off = button("Truth only", () => this.#watch(null));
    fill(this.#banner, h("span", {}, words), other, off);
  }

  #welcome() {
    const { briefing, view, storage } = this;
    const known = Boolean(storage.kept.title);
    storage.keep({ title: `${briefing.name}, in ${briefing.title}` });
    this.#entitle(false);
    const unusual = !view.console && !view.status.result && standstill(briefing, view);
    const news = unusual ? `${unusual}.` : digest(view);
    this.line.say(news ? h("b", {}, news) : howToPlay(briefing));
    if (view.status.pointer) return;
    if (view.status.result) this.#ended(view.status.result);
    else if (storage.drafts.length) this.#letter();
    else if (!known) {
      const body = [briefingText(briefing), h("p", { class: "digest" }, howToPlay(briefing))];
      showDialog(briefing.title, body, [["To the map", () => this.#showNotes()]]);
    }
  }

  /** @param {string} news */
  #announce(news) {
    const { briefing, view } = this;
    const runsOn =
      briefing.display.ready_lasts && view.desk.ready && "Nothing new, and time runs on.";
    this.line.say(h("b", {}, `It is ${hour(briefing, view.status.clock)}. `), runsOn || news);
    this.#entitle(!runsOn);
    this.mapPane.follow();
    this.#showNotes();
  }

  /** @param {Result} result */
  #ended(result) {
    this.line.say(h("b", {}, result.text));
    this.#result = resultDialog(this.briefing, result, () => this.#send("debrief"));
  }

  /** @param {boolean} news */
  #entitle(news) {
    const { name, title } = this.briefing;
    document.title = harmless(`${news && document.hidden ? "● " : ""}${name} · ${title}`);
  }

  #showNotes() {
    const all = this.briefing.spectator ? [] : notes(this.view);
    if (!all.length || document.querySelector("dialog[open]")) return;
    const tries = all.flatMap(({ suggestion: line }) => (line ? [line] : []));
    /** @type {[string, () => void][]} */
    const choices = tries.map((line) => [`Try: ${line}`, () => this.#suggest(line)]);
    const texts = all.map((note) => paragraphs(note.text));
    showDialog(all[0].from_name, texts, [["Close"], ...choices]);
    this.mapPane.point(all.find(({ about }) => about)?.about ?? null);
  }

  /** @param {string} line @param {Partial<import("./seat-storage.js").Sent>} [more] */
  async #send(line, more) {
    const { status, console } = this.view;
    if (line.trim().toLowerCase() === "debrief" && (status.result || console)) {
      this.line.say("Uncovering the map…");
      const opened = await this.debriefScreen.open();
      this.line.say(opened ? status.result?.text : "The debrief cannot be had just now.");
      return;
    }
    const waiting = "It will be sent when the connection is mended: ";
    const how = this.connection.up ? "Sending: " : waiting;
    this.line.say(h("span", { class: "quiet" }, how, shortened(line, 200)));
    this.connection.send(line, more);
  }

  /** A line that he has typed or chosen. @param {string} line @param {{words: string, window?: number}} more */
  #submit(line, more) {
    // The choice has closed, and a second tap would fall on whatever lay under it.
    if (more.window) this.#guardAgainstRepeats();
    const warnings = Object.entries(this.briefing.display.phrases.confirm);
    const [, warning] = warnings.find(([pattern]) => new RegExp(pattern, "i").test(line)) ?? [];
    if (warning && !this.view.status.result)
      endingDialog(`“${line.trim()}” ${warning}`, () => this.#send(line));
    else if (!this.#umpiring?.warns(line)) this.#send(line, more);
  }

  /** A button's line. @param {string} line */
  async #press(line) {
    await Promise.all([this.line.picks, this.#equipped]);
    const closes = CLOSES_THE_WINDOW.includes(line);
    const unit = addressee(this.briefing, this.view, this.line.value);
    const onlyNamed = unit && addressed(this.briefing, unit).trim() === this.line.value.trim();
    if (closes && onlyNamed) this.line.take();
    if (closes && this.line.value.trim()) {
      const warning = h("b", { class: "bad" }, "That line is not sent yet. ");
      this.line.say(warning, "Send it, or clear it.");
    } else if (line) {
      this.#guardAgainstRepeats();
      if (!this.#umpiring?.warns(line)) this.#send(line);
    }
  }

  #guardAgainstRepeats() {
    this.statusBar.repeatGuard.start();
    this.sidebar.repeatGuard.start();
  }

  /** A phone's keyboard is raised only if there is more to be typed. @param {string} line */
  #suggest(line, hint = "Change it if you like, and send it.") {
    const named = addressee(this.briefing, this.view, line) && line.endsWith(" ");
    this.line.put(line);
    this.line.say(named ? "Now pick a place on the map, or write the rest." : hint);
    if (named) this.sidebar.makeWay();
    if (matchMedia("(pointer: fine)").matches || (!named && line.endsWith(" ")))
      this.line.input.focus();
  }

  /** Of several in a hex, the one that the line names is lifted, or else troops before a general. @param {Hex} hex */
  #lift(hex) {
    if (!isUmpire(this.briefing) || this.#eyes?.alone) return null;
    const here = this.view.picture.units.filter((unit) => isOnTheMap(unit) && same(unit.at, hex));
    const named = addressee(this.briefing, this.view, this.line.value);
    const unit = here.find((each) => each === named) ?? here.find(({ leads }) => !leads) ?? here[0];
    if (!unit) return null;
    return (/** @type {Hex} */ to) => {
      this.#suggest(addressed(this.briefing, unit) + to, `Send it to move ${unit.name}.`);
    };
  }

  /** @param {string} [to] */
  #letter(to) {
    letterEditor(this.briefing, this.view, this.storage, this.#send.bind(this), to);
  }

  /** @param {string | null} seat */
  #watch(seat, alone = false) {
    const view = this.#eyes?.seat === seat ? this.#eyes.view : null;
    this.#eyes = seat ? { seat, view, alone } : null;
    this.#show();
    this.#look();
  }

  async #look() {
    const eyes = this.#eyes;
    const seen = eyes && (await this.connection.ask("look", { seat: eyes.seat }));
    if (!seen || eyes !== this.#eyes) return;
    eyes.view = seen.view;
    this.#show();
  }

  /** @param {KeyboardEvent} event */
  #key(event) {
    if (this.element.hidden || document.querySelector("dialog[open]")) return;
    const { frontTool } = this.mapPane.map;
    if (event.key === "Escape" && frontTool.armed) frontTool.arm(false);
    else if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) {
      if (!event.repeat) this.statusBar.next.click();
    } else if (event.key === "/" && event.target !== this.line.input) this.line.input.focus();
    else return;
    event.preventDefault();
  }
}
