// One of the server's pages: its list, and buttons for its forms and for other pages.

import { button, div, h, named, span } from "../base/dom.js";
import { invitation, linkRow } from "./invitations.js";

/** Runs of one group, each under its heading. @template {{group: string}} T @param {T[]} all @param {(run: T[]) => Node} draw */
function inGroups(all, draw) {
  /** @type {T[][]} */
  const runs = [];
  for (const each of all) {
    if (runs.at(-1)?.[0].group !== each.group) runs.push([]);
    runs.at(-1)?.push(each);
  }
  return runs.map((run) => [run[0].group && h("h3", {}, named(run[0].group)), draw(run)]);
}

/** @param {Entry} entry @param {(page: string) => void} open */
function row({ title, facts, page, mark, invite }, open) {
  const face = [h("b", { class: "text" }, title), facts.map((each) => span("text", each))];
  return h(
    "li",
    { class: mark || null, "aria-current": mark === "current" && "true" },
    page ? button(face, () => open(page), { class: "entry" }) : div("entry", face),
    invite && linkRow(invite, title),
  );
}

/** @param {Page} page @param {(page: string) => void} open @param {(form: Form) => void} fillIn */
export function pageBody(page, open, fillIn) {
  const list = page.timeline ? "entries timeline" : "entries";
  const formButton = (/** @type {Form} */ form) =>
    button([form.title, form.present && [" ", span("present", form.present)]], () => fillIn(form));
  const links = page.links.map((each) => button(`${each.title} ›`, () => open(each.page)));
  const caution = page.entries.find(({ invite }) => invite?.caution)?.invite?.caution;
  return [
    page.text && h("p", { class: "text" }, page.text),
    caution && h("p", { class: "warning" }, caution),
    page.invite && invitation(page.invite, page.title),
    inGroups(page.entries, (run) =>
      h(
        "ol",
        { class: list },
        run.map((each) => row(each, open)),
      ),
    ),
    inGroups(page.forms, (run) => div("buttons", run.map(formButton))),
    links.length > 0 && [page.forms.length > 0 && h("h3", {}, "See"), div("buttons", links)],
  ];
}

/** An answer for which the server has no page, with a row for each of its lines. @param {string} title @param {string} text @returns {Page} */
export function pageOfLines(title, text) {
  const entries = text.split("\n").flatMap((line) => {
    const [first, ...facts] = line.trim().split(/ {2,}/);
    return first ? [{ title: first, facts, page: "", group: "", mark: "", invite: null }] : [];
  });
  const none = { at: null, invite: null, timeline: false, asks: false };
  return { title, text: "", entries, forms: [], links: [], ...none };
}
