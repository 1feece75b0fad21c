// An invitation: its link, a way to copy it, and its QR code.

import { button, div, fill, h, quiet, svg } from "../base/dom.js";

const COPIED_MS = 2000;

/** `navigator.clipboard` is not to be had over plain HTTP. @param {HTMLInputElement} field */
async function copy(field) {
  field.focus({ preventScroll: true });
  field.setSelectionRange(0, field.value.length);
  if (document.execCommand("copy")) return true;
  const written = navigator.clipboard?.writeText(field.value).then(() => true);
  return (await written?.catch(() => false)) ?? false;
}

/** @param {Invite} invite @param {string} name Whose it is. @param {import("../base/dom.js").Child} [more] */
export function linkRow({ link, code }, name, more) {
  const label = { "aria-label": `The invitation of ${name}` };
  const field = h("input", { ...label, readonly: true, value: link || code });
  const press = async () => {
    const done = await copy(field);
    fill(face, done ? "Copied" : "Copy it by hand");
    if (done) copier.focus({ preventScroll: true });
    setTimeout(() => fill(face, "Copy"), COPIED_MS);
  };
  const face = h("span", { "aria-live": "polite" }, "Copy");
  /** @type {HTMLButtonElement} */
  const copier = button(face, press, { "aria-label": `Copy the invitation of ${name}` });
  return div("link", field, copier, more);
}

/** @param {string[]} rows */
function qrCode(rows) {
  const dark = rows.flatMap((row, y) =>
    [...row.matchAll(/1+/g)].map((run) => `M${run.index} ${y}h${run[0].length}v1H${run.index}z`),
  );
  const box = { class: "qr", viewBox: `0 0 ${rows.length} ${rows.length}` };
  const label = { role: "img", "aria-label": "The link as a QR code" };
  return svg("svg", { ...box, ...label }, svg("path", { d: dark.join("") }));
}

/** @param {Invite} invite @param {string} name */
export const invitation = (invite, name) =>
  div(
    "invitation",
    invite.qr.length > 0 && qrCode(invite.qr),
    div(
      "",
      linkRow(invite, name),
      quiet(`The player opens the link, or scans it with a phone. Its code is ${invite.code}.`),
      invite.caution && h("p", { class: "warning" }, invite.caution),
    ),
  );
