// Vertices on a circle, so that no edge runs under one, each with the colours that it has left.

import { labelOf } from "./data.js";
import { fittedText, svg } from "./dom.js";

/** @import { Scene } from "./scene.js" */

const ORBIT = 200;
/** Okabe and Ito's colours for colour-blind readers, then three more. Dark text reads on each. */
const PAINTS = [
  "#56b4e9",
  "#e69f00",
  "#2fbf93",
  "#f0e442",
  "#cc79a7",
  "#f08040",
  "#7f9cf5",
  "#bbbbbb",
  "#b5d96a",
  "#d9b38c",
];

/** A label that names a colour is drawn in a tint of it. @param {string} label @param {number} index */
function paintFor(label, index) {
  const named = /^[a-z]+$/i.test(label) && CSS.supports("color", label);
  return named ? `color-mix(in srgb, ${label} 55%, white)` : PAINTS[index];
}

/** The `index`th of `count` points on a circle, from the top.
 * @param {number} index @param {number} count @param {number} radius */
function around(index, count, radius) {
  const angle = (2 * Math.PI * index) / count;
  return { x: radius * Math.sin(angle), y: -radius * Math.cos(angle) };
}

/** @param {Scene} scene @param {number} variable @param {bigint[]} palette @param {number} radius */
function vertexContents(scene, variable, palette, radius) {
  const settled = scene.settled(variable);
  const whole = settled && (settled.how !== "forced" || variable !== scene.subject);
  const small = radius * Math.min(0.42, 1.7 / (palette.length + 0.9));
  return palette.flatMap((value, index) => {
    const { state, step, why = "" } = scene.fate(variable, value);
    if (whole ? value !== settled.value : state === "absent" || state === "passed") return [];
    const { x, y } = whole ? { x: 0, y: 0 } : around(index, palette.length, radius * 0.92 - small);
    const [r, label] = [
      whole ? radius * 0.9 : small,
      labelOf(scene.data.variables[variable], value),
    ];
    const text = whole || /^-?\d+$/.test(label) ? label : [...label].slice(0, 1).join("");
    const pip = svg(
      "g",
      { class: `pip ${state}`, "data-step": step },
      svg("title", {}, why || label),
    );
    pip.append(svg("circle", { cx: x, cy: y, r, fill: paintFor(label, index) }));
    pip.append(fittedText(text, x, y, r * (whole ? 1.1 : 1.5), r * 1.8));
    if (state !== "open") pip.append(svg("line", { x1: x - r, y1: y + r, x2: x + r, y2: y - r }));
    return [pip];
  });
}

/** @param {Scene} scene @param {{edges: [number, number][]}} shape */
export function drawGraph(scene, { edges }) {
  const { shown, variables } = scene.data;
  const palette = scene.palette();
  const radius = Math.min(38, (2.5 * ORBIT) / shown.length);
  const places = shown.map((_, index) => around(index, shown.length, ORBIT));
  const reach = ORBIT + radius + 36;
  const picture = svg("svg", {
    viewBox: `${-reach} ${-reach} ${2 * reach} ${2 * reach}`,
    class: "graph",
  });

  for (const [a, b] of edges) {
    const ends = [shown[a], shown[b]];
    const blamed =
      ends.some((end) => end === scene.subject) && ends.some((end) => scene.culprits.has(end));
    // An edge that skips vertices bends inwards, to keep clear of them.
    const [from, to, apart] = [places[a], places[b], Math.abs(a - b)];
    const bend = apart === 1 || apart === shown.length - 1 ? 0.5 : 0.3;
    const d = `M${from.x} ${from.y}Q${(from.x + to.x) * bend} ${(from.y + to.y) * bend} ${to.x} ${to.y}`;
    picture.append(svg("path", { class: blamed ? "attack" : "edge", d }));
  }
  shown.forEach((variable, index) => {
    const { name } = variables[variable];
    const role = scene.role(variable);
    const vertex = svg("g", { transform: `translate(${places[index].x} ${places[index].y})` });
    vertex.append(svg("circle", { class: "vertex", r: radius }, svg("title", {}, name)));
    if (role) vertex.append(svg("circle", { class: `outline ${role}`, r: radius + 2 }));
    vertex.append(...vertexContents(scene, variable, palette, radius));
    const { x, y } = around(index, shown.length, ORBIT + radius + 18);
    picture.append(vertex, fittedText(/\d+$/.exec(name)?.[0] ?? name, x, y, 18, 60, "axis"));
  });
  return picture;
}
