// Cells with their candidates.

import { labelOf } from "./data.js";
import { fittedText, svg } from "./dom.js";

/** @import { Scene } from "./scene.js" */

const CELL = 60;

/** @param {Scene} scene @param {number} variable @param {bigint[]} palette */
function cellContents(scene, variable, palette) {
  const label = (/** @type {bigint} */ value) => labelOf(scene.data.variables[variable], value);
  const settled = scene.settled(variable);
  const struck = palette.some((value) => scene.fate(variable, value).state === "struck");
  if (settled && (!struck || settled.how !== "forced")) {
    const style = `digit ${settled.how}`;
    return [fittedText(label(settled.value), CELL / 2, CELL / 2, 38, CELL - 8, style)];
  }
  const across = Math.ceil(Math.sqrt(palette.length));
  const pitch = (CELL - 6) / across;
  return palette.flatMap((value, index) => {
    const { state, step, why = "" } = scene.fate(variable, value);
    if (state !== "open" && state !== "fresh" && state !== "struck") return [];
    const x = 3 + ((index % across) + 0.5) * pitch;
    const y = 3 + (Math.floor(index / across) + 0.5) * pitch;
    const text = fittedText(label(value), x, y, pitch * 0.85, pitch);
    if (state === "open") return [text];
    const reach = pitch * 0.36;
    const disc = svg("circle", { cx: x, cy: y, r: pitch / 2 });
    const slash = svg("line", { x1: x - reach, y1: y + reach, x2: x + reach, y2: y - reach });
    const title = svg("title", {}, why);
    return [svg("g", { class: `candidate ${state}`, "data-step": step }, title, disc, text, slash)];
  });
}

/** @param {Scene} scene @param {{width: number, block: [number, number]}} shape */
export function drawGrid(scene, { width, block }) {
  const { shown } = scene.data;
  const height = shown.length / width;
  const palette = scene.palette();
  const [cells, outlines] = [svg("g", {}), svg("g", {})];
  shown.forEach((variable, index) => {
    const transform = `translate(${(index % width) * CELL} ${Math.floor(index / width) * CELL})`;
    const [role, box] = [scene.role(variable), { width: CELL, height: CELL }];
    const ground = svg("rect", { class: `cell ${role}`, ...box });
    cells.append(svg("g", { transform }, ground, ...cellContents(scene, variable, palette)));
    if (role) outlines.append(svg("rect", { class: `outline ${role}`, transform, ...box }));
  });
  const [right, bottom] = [width * CELL, height * CELL];
  let d = `M0 0H${right}V${bottom}H0z`;
  for (let row = block[0]; 0 < row && row < height; row += block[0])
    d += `M0 ${row * CELL}H${right}`;
  for (let at = block[1]; 0 < at && at < width; at += block[1]) d += `M${at * CELL} 0V${bottom}`;
  const viewBox = `-4 -4 ${right + 8} ${bottom + 8}`;
  return svg(
    "svg",
    { viewBox, class: "grid" },
    cells,
    svg("path", { class: "blocks", d }),
    outlines,
  );
}
