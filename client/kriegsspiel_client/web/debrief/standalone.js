// The start of the page that `kriegsspiel review` writes.

import { h } from "../base/dom.js";
import { DebriefView } from "./debrief-view.js";

const debrief = JSON.parse(document.getElementById("debrief")?.textContent ?? "");
document.body.append(h("main", {}, new DebriefView(debrief).element));
