// A double tap acts once. So does a tap that was meant for what the screen showed a moment ago.

const REST_MS = 700;

/** The buttons inside an element, which ignore presses for a moment when they are told to. */
export class RepeatGuard {
  resting = false;
  #timer = 0;
  /** @type {string | null} */
  #meaning = null;

  /** @param {HTMLElement} element */
  constructor(element) {
    this.element = element;
    const ignore = (/** @type {Event} */ event) => {
      if (!(event.target instanceof Element && event.target.closest("button"))) return;
      event.stopImmediatePropagation();
      event.preventDefault();
    };
    element.addEventListener("click", (event) => this.resting && ignore(event), true);
    // A key that is held down on a button would press it again and again.
    element.addEventListener("keydown", (e) => e.repeat && e.key === "Enter" && ignore(e), true);
  }

  start() {
    this.#mark(true);
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.#mark(false), REST_MS);
  }

  /** To be called after each drawing. They rest if it has changed what they do. @param {unknown} meaning */
  drawn(meaning) {
    const now = JSON.stringify(meaning);
    if (this.#meaning !== null && now !== this.#meaning) this.start();
    else this.#mark(this.resting);
    this.#meaning = now;
  }

  /** @param {boolean} resting */
  #mark(resting) {
    this.resting = resting;
    for (const each of this.element.querySelectorAll("button")) {
      if (resting) each.setAttribute("aria-disabled", "true");
      else each.removeAttribute("aria-disabled");
    }
  }
}
