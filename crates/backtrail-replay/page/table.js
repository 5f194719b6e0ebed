// A line for each variable, with the values that it has left.

import { labelOf } from "./data.js";
import { clamp, grouped, html } from "./dom.js";
import { sizeOf, valuesOf } from "./domain.js";

/** @import { Scene } from "./scene.js" */

/** Past these, values are written as runs, runs are left out, and lines are shown by the page. */
const MOST_CHIPS = 32;
const MOST_RUNS = 8;
const PAGE_LINES = 100;

/** @param {Scene} scene @param {number} variable */
function chipsOf(scene, variable) {
  const label = (/** @type {bigint} */ value) => labelOf(scene.data.variables[variable], value);
  const settled = scene.settled(variable);
  const declared = scene.declared(variable);
  if (sizeOf(declared) <= MOST_CHIPS) {
    return valuesOf(declared).map((value) => {
      const { state, step, why } = scene.fate(variable, value);
      const how = settled?.value === value ? settled.how : "";
      return html(
        "span",
        { class: `chip ${state} ${how}`, title: why, "data-step": step },
        label(value),
      );
    });
  }
  const domain = scene.cursor.domain(variable);
  const chips = domain.slice(0, MOST_RUNS).map(([first, last]) => {
    const text = first === last ? label(first) : `${label(first)} to ${label(last)}`;
    return html("span", { class: `chip open ${settled?.how ?? ""}` }, text);
  });
  const more = domain.length > MOST_RUNS ? "… " : "";
  const size = html("span", { class: "size" }, `${more}${grouped(sizeOf(domain))} values`);
  return settled ? chips : [...chips, size];
}

export class Table {
  #page = 0;
  /** @type {Scene | undefined} */
  #scene;

  /** @param {HTMLElement} lines @param {HTMLElement} pager */
  constructor(lines, pager) {
    this.lines = lines;
    this.pager = pager;
  }

  /** Shows a scene, and brings its subject into view. @param {Scene} scene */
  show(scene) {
    const place = scene.data.shown.indexOf(scene.subject ?? -1);
    this.#scene = scene;
    this.#turnTo(place < 0 ? this.#page : Math.floor(place / PAGE_LINES));
    const line = this.lines.children[place % PAGE_LINES];
    if (line instanceof HTMLElement) {
      const { offsetTop, offsetHeight } = line;
      const lowest = offsetTop + offsetHeight - this.lines.clientHeight;
      this.lines.scrollTop = clamp(this.lines.scrollTop, lowest, offsetTop);
    }
  }

  /** @param {number} pages */
  turn(pages) {
    this.#turnTo(this.#page + pages);
  }

  /** @param {number} page */
  #turnTo(page) {
    const scene = this.#scene;
    if (!scene) return;
    const { shown, variables } = scene.data;
    this.#page = clamp(page, 0, Math.ceil(shown.length / PAGE_LINES) - 1);
    const first = this.#page * PAGE_LINES;
    const lines = shown.slice(first, first + PAGE_LINES).map((variable) => {
      const name = html("span", { class: "name" }, variables[variable].name);
      const chips = html("span", { class: "chips" }, ...chipsOf(scene, variable));
      return html("div", { class: `line ${scene.role(variable)}` }, name, chips);
    });
    this.lines.replaceChildren(...lines);
    this.pager.hidden = shown.length <= PAGE_LINES;
    const range = `${grouped(first + 1)}–${grouped(first + lines.length)} of ${grouped(shown.length)}`;
    this.pager.querySelector("span")?.replaceChildren(range);
  }
}
