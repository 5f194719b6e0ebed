// A queen on each row.

import { labelOf } from "./data.js";
import { fittedText, svg } from "./dom.js";

/** @import { Scene } from "./scene.js" */

const SQUARE = 40;
const CROWN = "M-11 7l-4-16 8 8 2-12 5 11 5-11 2 12 8-8-4 16zM-11 10h22v4h-22z";

/** @param {Scene} scene */
export function drawChessboard(scene) {
  const { shown, variables } = scene.data;
  const columns = scene.palette();
  const [width, height] = [columns.length * SQUARE, shown.length * SQUARE];
  const margin = Math.max(width, height) / 16 + 6;
  const size = Math.min(margin * 0.55, 24);
  const middle = (/** @type {number} */ index) => (index + 0.5) * SQUARE;
  const [squares, outlines, lines, pieces] = [0, 1, 2, 3].map(() => svg("g", {}));

  const [culprit] = scene.culprits.size === 1 ? scene.culprits : [];
  const attacker = shown.includes(culprit) ? scene.settled(culprit) : undefined;

  columns.forEach((value, column) => {
    const label = labelOf(variables[shown[0]], value);
    squares.append(fittedText(label, middle(column), -margin / 2, size, SQUARE, "axis"));
  });
  shown.forEach((variable, row) => {
    const [queen, role, y] = [scene.settled(variable), scene.role(variable), middle(row)];
    const number = /\d+$/.exec(variables[variable].name)?.[0] ?? String(row);
    squares.append(fittedText(number, -margin / 2, y, size, margin, "axis"));
    if (role === "subject" || role === "emptied") {
      const box = { y: row * SQUARE, width, height: SQUARE };
      outlines.append(svg("rect", { class: `outline ${role}`, ...box }));
    }
    columns.forEach((value, column) => {
      const { state, step, why } = scene.fate(variable, value);
      const x = middle(column);
      const box = { x: column * SQUARE, y: row * SQUARE, width: SQUARE, height: SQUARE };
      const shade = (row + column) % 2 ? "dark" : "light";
      const square = svg("rect", { class: `square ${shade} ${state}`, "data-step": step, ...box });
      if (why) square.append(svg("title", {}, why));
      squares.append(square);

      const transform = `translate(${x} ${y})`;
      if (queen?.value === value) {
        if (role === "culprit") pieces.append(svg("circle", { class: "halo", r: 19, transform }));
        pieces.append(svg("path", { class: `queen ${queen.how}`, d: CROWN, transform }));
      } else if (state !== "open" && state !== "passed") {
        const d = state === "struck" ? "M-10-10l20 20m0-20l-20 20" : "M-5-5l10 10m0-10l-10 10";
        pieces.append(svg("path", { class: `cross ${state}`, d, transform }));
      }
      if (state === "struck" && attacker) {
        const [x1, y1] = [middle(columns.indexOf(attacker.value)), middle(shown.indexOf(culprit))];
        lines.append(svg("line", { class: "attack", x1, y1, x2: x, y2: y }));
      }
    });
  });
  const viewBox = `${-margin} ${-margin} ${width + margin + 4} ${height + margin + 4}`;
  return svg("svg", { viewBox, class: "chessboard" }, squares, outlines, lines, pieces);
}
