// The large tree: its camera, and the pointer.

import { clamp } from "./dom.js";
import { Layout } from "./layout.js";
import { Painter } from "./paint.js";

/** @import { Cursor } from "./cursor.js" */
/** @import { Variable } from "./data.js" */
/** @import { Camera, Spot } from "./paint.js" */

/** In ems: the room around the tree, and the least and most for a leaf and for a level. */
const MARGIN = 1.5;
const UNIT = { legible: 0.75, most: 10 };
const GAP = { legible: 1.7, most: 4.5 };

export class Tree {
  folding = true;
  /** A leaf's width in pixels; or as much of the tree as stays legible; or all of it.
   * @type {number | "legible" | "whole"} */
  #scale = "legible";
  /** @type {Camera} */
  #camera = { x: 0, y: 0, unit: 1, gap: 1 };
  /** @type {{cursor: Cursor, layout: Layout} | undefined} */
  #shown;
  /** @type {Spot[]} */
  #spots = [];

  /** @param {HTMLCanvasElement} canvas @param {Variable[]} variables
   * @param {(node: number) => void} visit */
  constructor(canvas, variables, visit) {
    this.canvas = canvas;
    this.variables = variables;
    let travelled = 0;
    canvas.addEventListener("pointerdown", (event) => {
      travelled = 0;
      canvas.setPointerCapture(event.pointerId);
    });
    canvas.addEventListener("pointermove", (event) => {
      if (canvas.hasPointerCapture(event.pointerId)) {
        travelled += Math.hypot(event.movementX, event.movementY);
        this.pan(event.movementX, event.movementY);
      } else {
        const [node, run] = [this.#nodeUnder(event), this.#shown?.cursor.run];
        canvas.style.cursor = node === undefined ? "" : "pointer";
        canvas.title = node === undefined || !run ? "" : run.step(run.firstStep[node]).text;
      }
    });
    canvas.addEventListener("click", (event) => {
      const node = this.#nodeUnder(event);
      if (travelled < 5 && node !== undefined) visit(node);
    });
    canvas.addEventListener(
      "wheel",
      (event) => {
        event.preventDefault();
        this.#camera.x -= event.deltaX;
        this.zoom(Math.exp(-event.deltaY / 400), event.offsetX);
      },
      { passive: false },
    );
  }

  /** Draws a step, with its node in view. @param {Cursor} cursor */
  show(cursor) {
    const { run, position } = cursor;
    const layout = new Layout(run, position, this.folding);
    this.#shown = { cursor, layout };
    this.#measure();
    const [camera, node] = [this.#camera, run.nodeAt[position]];
    const { clientWidth: width, clientHeight: height } = this.canvas;
    const [left, right] = [layout.left[node] * camera.unit, layout.right[node] * camera.unit];
    camera.x = clamp(camera.x, width * 0.25 - right, width * 0.75 - left);
    const y = run.depth[node] * camera.gap;
    camera.y = clamp(camera.y, height * 0.25 - y, height * 0.75 - y);
    this.#draw();
  }

  /** @param {number} x @param {number} y */
  pan(x, y) {
    this.#camera.x += x;
    this.#camera.y += y;
    this.#draw();
  }

  /** Zooms about a point of the canvas, by default the current node.
   * @param {number} factor @param {number} [about] */
  zoom(factor, about) {
    const [camera, cursor] = [this.#camera, this.#shown?.cursor];
    const current = this.#spots.find(({ node }) => node === cursor?.run.nodeAt[cursor.position]);
    const [x, y] = [about ?? current?.x ?? this.canvas.clientWidth / 2, current?.y ?? 0];
    const { unit, gap } = camera;
    this.#scale = unit * factor;
    this.#measure();
    camera.x = x - ((x - camera.x) * camera.unit) / unit;
    camera.y = y - ((y - camera.y) * camera.gap) / gap;
    this.#draw();
  }

  /** Switches between the whole tree and a legible part of it. */
  toggleWhole() {
    this.#scale = this.#scale === "whole" ? "legible" : "whole";
  }

  get whole() {
    return this.#scale === "whole";
  }

  get #em() {
    return parseFloat(getComputedStyle(this.canvas).fontSize);
  }

  /** Sets the size of a leaf and of a level. */
  #measure() {
    if (!this.#shown) return;
    const [{ cursor, layout }, camera, em] = [this.#shown, this.#camera, this.#em];
    const across = Math.max(1, this.canvas.clientWidth - 2 * MARGIN * em) / layout.leaves;
    const down = Math.max(1, this.canvas.clientHeight - 2 * MARGIN * em) / cursor.run.bottom[0];
    const fitted = Math.min(across, UNIT.most * em);
    const wanted =
      this.#scale === "legible" ? UNIT.legible * em : this.#scale === "whole" ? 0 : this.#scale;
    camera.unit = clamp(wanted, fitted, UNIT.most * em);
    const legible = this.whole ? 0 : GAP.legible * Math.min(em, camera.unit / UNIT.legible);
    camera.gap = clamp(down, legible, GAP.most * em);
  }

  #draw() {
    if (!this.#shown) return;
    const [
      {
        cursor: { run, position },
        layout,
      },
      camera,
    ] = [this.#shown, this.#camera];
    const margin = MARGIN * this.#em;
    const spareX = this.canvas.clientWidth - layout.leaves * camera.unit;
    const spareY = this.canvas.clientHeight - run.bottom[0] * camera.gap;
    camera.x = spareX >= 2 * margin ? spareX / 2 : clamp(camera.x, spareX - margin, margin);
    camera.y = clamp(camera.y, Math.min(margin, spareY - margin), margin);
    const painter = new Painter(this.canvas, { run, layout, position, camera });
    painter.drawTree(true);
    painter.drawDetails(this.variables);
    this.#spots = painter.spots;
  }

  /** @param {MouseEvent} event */
  #nodeUnder({ offsetX, offsetY }) {
    let [nearest, distance] = [/** @type {number | undefined} */ (undefined), this.#em * 1.2];
    for (const { node, x, y } of this.#spots) {
      const apart = Math.hypot(x - offsetX, y - offsetY);
      if (apart < distance) [nearest, distance] = [node, apart];
    }
    return nearest;
  }
}
