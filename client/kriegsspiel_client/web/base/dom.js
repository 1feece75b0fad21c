// The only ways in which anything reaches the page. Text is always text, and never markup.

/** @typedef {Node | string | number | null | undefined | false | {[n: number]: Child}} Child Lists may be nested. */
/** @typedef {Record<string, string | number | boolean | null | undefined | ((event: any) => unknown)>} Attributes */

/** Control codes but the line feed, and the marks that reverse what follows. */
const ACTIVE = /[^\P{Cc}\n\t\r]|[\u2028-\u202e\u2066-\u2069]/gu;

/** @param {unknown} text */
export const harmless = (text) => String(text).replace(ACTIVE, "\ufffd");

/**
 * @template {Element} E
 * @param {E} element
 * @param {Attributes} attributes One such as `onclick` is a listener.
 * @param {Child[]} children
 */
function furnished(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") element.addEventListener(name.slice(2), value);
    else if (value === true) element.setAttribute(name, "");
    else if (value !== false && value != null) element.setAttribute(name, harmless(value));
  }
  fill(element, ...children);
  return element;
}

/** @param {Element} element @param {Child[]} children */
export function fill(element, ...children) {
  const all = document.createDocumentFragment();
  const add = (/** @type {Child} */ child) => {
    if (Array.isArray(child)) child.forEach(add);
    else if (child || child === 0) all.append(child instanceof Node ? child : harmless(child));
  };
  add(children);
  element.replaceChildren(all);
}

/**
 * @template {keyof HTMLElementTagNameMap} K
 * @param {K} tag @param {Attributes} attributes @param {Child[]} children
 */
export const h = (tag, attributes = {}, ...children) =>
  furnished(document.createElement(tag), attributes, children);

/**
 * @template {keyof SVGElementTagNameMap} K
 * @param {K} tag @param {Attributes} attributes @param {Child[]} children
 */
export const svg = (tag, attributes = {}, ...children) =>
  furnished(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

/** @param {Child} label @param {() => unknown} onclick @param {Attributes} attributes */
export const button = (label, onclick, attributes = {}) =>
  h("button", { type: "button", onclick, ...attributes }, label);

/** A button that looks like text. @param {Child} label @param {() => unknown} onclick @param {string} [title] */
export const plainButton = (label, onclick, title) =>
  button(label, onclick, { class: "plain", title });

/** A button that stays on or off. @param {string} face @param {string} label @param {(on: boolean) => unknown} changed */
export function toggle(face, label, changed, on = false) {
  const press = () => {
    on = !on;
    made.setAttribute("aria-pressed", String(on));
    changed(on);
  };
  /** @type {HTMLButtonElement} */
  const made = button(face, press, { "aria-label": label, title: label, "aria-pressed": `${on}` });
  return made;
}

/** @param {string} name Its class. @param {Child[]} children */
export const div = (name, ...children) => h("div", { class: name || null }, ...children);

/** @param {string} name Its class. @param {string} label @param {Child[]} children */
export const section = (name, label, ...children) =>
  h("section", { class: name, "aria-label": label }, ...children);

/** @param {Child[]} children */
export const p = (...children) => h("p", {}, ...children);

/** @param {Child[]} children */
export const quiet = (...children) => h("p", { class: "quiet" }, children);

/** @param {string} name Its class. @param {Child[]} children */
export const span = (name, ...children) => h("span", { class: name }, children);

/** A list, or else some words that say it is empty. @param {HTMLElement[]} rows */
export const cards = (rows, none = "", name = "cards") =>
  rows.length ? h("ol", { class: name }, rows) : quiet(none);

/** A name in bidirectional isolation, so that it cannot turn the words around it. @param {string} text */
export const named = (text) => h("bdi", {}, text);

/** @param {string} colour */
export const swatch = (colour) =>
  svg(
    "svg",
    { class: "swatch", viewBox: "0 0 14 9", "aria-hidden": "true" },
    svg("rect", { width: 14, height: 9, fill: colour }),
  );

/** A scenario's text, without the line breaks of the file that it came from. @param {string} text */
export const paragraphs = (text) => text.split("\n\n").map((each) => each.trim() && p(each));
