// A seat at a game, over a socket that reconnects by itself. `docs/programs.md` has the conversation.

/** @typedef {import("./seat-storage.js").Sent} Sent */
/** @typedef {{browse: Browsed, preview: Previewed, complete: Completions, pick: Picked, look: Seen, search: Found, recall: Recalled, unroll: Unrolled}} Replies */
/**
 * @typedef {object} Listener
 * @property {(before: View | null) => void} changed With the view as it was.
 * @property {() => void} linked The connection has broken or been mended.
 * @property {(answer: Answer, sent: Sent) => void} answered
 * @property {(text: string) => void} turnedAway
 */

const PROTOCOL = 1;
const FRAME_BYTES = 64 * 1024;
const [FIRST_RETRY_MS, LAST_RETRY_MS] = [150, 3000];
const SILENT_MS = 20_000;
const ASLEEP_MS = 10_000;
const PASSING_FAULTS = ["unavailable", "too-many-tries", "no-hello"];

/** `crypto.randomUUID` is not to be had over plain HTTP. */
const newId = () => crypto.getRandomValues(new Uint32Array(4)).join("-");

/** Half an emoji is not UTF-8, and the server would refuse the whole frame. @param {string} text */
const encodable = (text) => new TextDecoder().decode(new TextEncoder().encode(text));

/** Enough of a line to show that it is too long. @param {string} line */
const toAskAbout = (line) => encodable(line.slice(0, 2002));

/** @param {View | null} view @param {Update} update @param {string} seat @returns {View} */
function merged(view, update, seat) {
  const kept = update.edition === null ? view : null;
  const letters = new Map(kept?.letters.map((each) => [each.id, each]));
  for (const letter of update.letters) letters.set(letter.id, letter);
  const { picture } = update;
  if (update.changes && picture && view) {
    const changed = new Map(picture.units.map((unit) => [unit.id, unit]));
    picture.units = view.picture.units.map((unit) => changed.get(unit.id) ?? unit);
  }
  return /** @type {View} */ ({
    seat,
    status: update.status ?? view?.status,
    desk: update.desk ?? view?.desk,
    picture: picture ?? view?.picture,
    console: update.console ?? view?.console ?? null,
    letters: [...letters.values()],
    log: [...(kept?.log ?? []), ...update.log],
  });
}

export class Connection {
  up = false;
  /** @type {Briefing | null} */
  briefing = null;
  /** @type {View | null} */
  view = null;
  /** @type {WebSocket | null} */
  #socket = null;
  /** @type {Map<string, (reply: any) => void>} */
  #questions = new Map();
  #edition = 0;
  #clockError = 0;
  #pause = FIRST_RETRY_MS;
  #timer = 0;
  #awakeAt = Date.now();
  #ended = false;
  /** He has just opened the page, or come back to it. */
  #isBack = true;
  /** @type {((before: View | null) => void)[]} Each is told of a new view, after the listener. */
  watchers = [];

  /** @param {string} code @param {import("./seat-storage.js").SeatStorage} storage @param {Listener} listener @param {boolean} takeSeat */
  constructor(code, storage, listener, takeSeat) {
    this.code = code;
    this.storage = storage;
    this.listener = listener;
    this.takeSeat = takeSeat;
    /** This tab's own. Those of a tab that was closed are sent again by the next to open. */
    this.unanswered = storage.kept.unanswered;
    // After a sleep a socket may look open and be dead, so it is not trusted.
    const wake = () => {
      if (document.hidden) return;
      if (Date.now() - this.#awakeAt > ASLEEP_MS) {
        this.#isBack = true;
        this.#open();
      }
      this.#awakeAt = Date.now();
    };
    setInterval(wake, 1000);
    document.addEventListener("visibilitychange", wake);
    addEventListener("online", () => this.#open());
    this.#open();
  }

  /** Until the deadline, by the server's clock. */
  get secondsLeft() {
    const deadline = this.view?.status.deadline;
    if (!deadline) return null;
    return Math.max(0, (Date.parse(deadline) - Date.now() + this.#clockError) / 1000);
  }

  /**
   * It is kept until it is answered, and sent again on each joining. Its id keeps it from
   * counting twice.
   * @param {string} line @param {Partial<Sent>} [more]
   */
  send(line, { letter, words = "", window = this.view?.status.window ?? 0 } = {}) {
    const sent = { id: newId(), window, line: encodable(line), words: encodable(words), letter };
    if (new TextEncoder().encode(line + words).length > FRAME_BYTES - 200) {
      const text =
        "That is too long to send. A letter may have 8,000 characters, and an order 1,000.";
      const refusal = { ok: false, text, code: "too-long", order: null, cost: 0, proposals: [] };
      this.listener.answered({ ...sent, ...refusal }, sent);
      return;
    }
    this.unanswered.push(sent);
    this.storage.keep({ unanswered: [...this.storage.kept.unanswered, sent] });
    this.#request(sent);
  }

  /**
   * Null while the connection is down. A question with no keys has no id either.
   * @template {keyof Replies} T @param {T} type
   * @param {{page?: string, address?: string, line?: string, seat?: string, at?: Hex, cursor?: number, start?: Hex | null, named?: string, words?: string, writer?: string, skip?: number}} [keys]
   * @returns {Promise<Replies[T] | null>}
   */
  ask(type, keys) {
    if (!this.up) return Promise.resolve(null);
    const frame = { type, ...(keys && { ...keys, id: newId() }) };
    if (frame.words) frame.words = toAskAbout(frame.words);
    this.#write(frame.line ? { ...frame, line: toAskAbout(frame.line) } : frame);
    return new Promise((resolve) => this.#questions.set(frame.id ?? `${type}ed`, resolve));
  }

  /** @param {string} line @param {Hex} at @param {number} cursor In code points. @param {Hex | null} start The other end of a front. @param {string} named */
  async pick(line, at, cursor, start, named) {
    const picked = await this.ask("pick", { line, at, cursor, start, named });
    return picked?.line === toAskAbout(line) ? { ...picked, line, cursor } : picked;
  }

  /** @param {Sent} sent */
  #request({ id, window, line, words = "" }) {
    if (!this.up) return;
    this.#write({ type: "request", id, window, line, words });
    this.#openIn(SILENT_MS);
  }

  /** A socket stops taking frames a moment before its close event. @param {object} frame */
  #write(frame) {
    if (this.#socket?.readyState === WebSocket.OPEN) this.#socket.send(MessagePack.encode(frame));
  }

  /** @param {number} ms */
  #openIn(ms) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.#open(), ms);
  }

  #drop() {
    const socket = this.#socket;
    const was = this.up;
    this.#socket = null;
    this.up = false;
    socket?.close();
    for (const reply of this.#questions.values()) reply(null);
    this.#questions.clear();
    if (was || !this.view) this.listener.linked();
  }

  #open() {
    if (this.#ended) return;
    if (this.#socket) this.#drop();
    const address = new URL(".", location.href);
    address.protocol = address.protocol.replace("http", "ws");
    const socket = new WebSocket(address);
    socket.binaryType = "arraybuffer";
    socket.onopen = () => socket.send(MessagePack.encode(this.#hello()));
    socket.onmessage = ({ data }) =>
      socket === this.#socket && this.#take(MessagePack.decode(data));
    socket.onclose = () => {
      if (socket !== this.#socket || this.#ended) return;
      this.#drop();
      this.#openIn(this.#pause);
      this.#pause = Math.min(LAST_RETRY_MS, 2 * this.#pause);
    };
    this.#socket = socket;
    this.#openIn(3 * SILENT_MS);
  }

  /** The seat is not taken again, since he may have stood down, unless he was relieved of it. */
  #hello() {
    const hello = {
      type: "hello",
      protocol: PROTOCOL,
      code: this.code,
      stays: true,
      changes: true,
      take_seat: this.takeSeat,
    };
    if (!this.view) return hello;
    const { letters, log } = this.view;
    const riding = letters.find(({ arrived }) => arrived === null);
    const after_letter = riding ? riding.id - 1 : (letters.at(-1)?.id ?? 0);
    const after_log = log.at(-1)?.id ?? 0;
    return { ...hello, after_letter, after_log, history: true, edition: this.#edition };
  }

  /** @param {ServerFrame} frame */
  #take(frame) {
    if (frame.type === "welcome") this.briefing ??= frame.briefing;
    else if (frame.type === "update") this.#update(frame);
    else if (frame.type === "answer") this.#answer(frame);
    else if (frame.type !== "fault") {
      const id = "id" in frame ? frame.id : frame.type;
      this.#questions.get(id)?.(frame);
      this.#questions.delete(id);
    } else if (frame.code === "revoked" || !(this.up || PASSING_FAULTS.includes(frame.code))) {
      this.#ended = true;
      this.listener.turnedAway(frame.text);
    }
  }

  /** @param {Update} update */
  #update(update) {
    const [before, was] = [this.view, this.up];
    if (update.server_time) this.#clockError = Date.now() - Date.parse(update.server_time);
    this.#edition = update.edition ?? this.#edition;
    this.view = merged(before, update, this.briefing?.seat ?? "");
    this.up = true;
    this.listener.changed(before);
    for (const watcher of this.watchers) watcher(before);
    if (was) return;
    clearTimeout(this.#timer);
    this.#pause = FIRST_RETRY_MS;
    this.listener.linked();
    // A forgotten tab that only mends its connection must not take the seat from the stand-in.
    const isHere = this.#isBack && !document.hidden && !this.briefing?.spectator;
    this.takeSeat = isHere && this.view.desk.relieved && !this.takeSeat;
    this.#isBack &&= document.hidden;
    if (this.takeSeat) this.#open();
    else for (const sent of this.unanswered) this.#request(sent);
  }

  /** @param {Answer} answer */
  #answer(answer) {
    const sent = this.unanswered.find(({ id }) => id === answer.id);
    if (!sent) return;
    if (answer.code === "too-fast") {
      setTimeout(() => this.#request(sent), FIRST_RETRY_MS);
      return;
    }
    this.listener.answered(answer, sent);
    const waits = (/** @type {Sent} */ { id }) => id !== sent.id;
    this.unanswered = this.unanswered.filter(waits);
    this.storage.keep({ unanswered: this.storage.kept.unanswered.filter(waits) });
    if (!this.unanswered.length) clearTimeout(this.#timer);
  }
}
