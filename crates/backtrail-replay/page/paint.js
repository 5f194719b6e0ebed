// Draws a tree on a canvas. The work is bounded by the canvas's size more than by the tree's.

import { clamp, grouped } from "./dom.js";

/** @import { Variable } from "./data.js" */
/** @import { Layout } from "./layout.js" */
/** @import { Run } from "./run.js" */

/**
 * In pixels: where the root's level begins, the width of a leaf and the height of a level.
 * @typedef {{x: number, y: number, unit: number, gap: number}} Camera
 * @typedef {{node: number, x: number, y: number, room: number}} Spot
 * @typedef {{run: Run, layout: Layout, position: number, camera: Camera}} Picture
 */

/** A subtree narrower than this many pixels is drawn as one stroke. */
const THINNEST = 2;

/** Clears a canvas and matches it to the screen's pixels. @param {HTMLCanvasElement} canvas */
function prepare(canvas) {
  const context = canvas.getContext("2d");
  if (!context) throw new Error("this browser cannot draw on a canvas");
  canvas.width = canvas.clientWidth * devicePixelRatio;
  canvas.height = canvas.clientHeight * devicePixelRatio;
  context.scale(devicePixelRatio, devicePixelRatio);
  // The computed colour of an element resolves `light-dark()`, which a custom property does not.
  const [ink, paper, edge, ahead, accent, failure, solution] = [
    "ink",
    "paper",
    "muted",
    "faint",
    "accent",
    "failure",
    "solution",
  ].map((name) => {
    canvas.style.color = `var(--${name})`;
    return getComputedStyle(canvas).color;
  });
  return { context, colours: { ink, paper, edge, ahead, accent, failure, solution } };
}

export class Painter {
  /** @param {HTMLCanvasElement} canvas @param {Picture} picture */
  constructor(canvas, picture) {
    const { context, colours } = prepare(canvas);
    this.context = context;
    this.colours = colours;
    this.picture = picture;
    this.width = canvas.clientWidth;
    this.height = canvas.clientHeight;
    this.em = parseFloat(getComputedStyle(canvas).fontSize);
    /** The nodes in view. @type {Spot[]} */
    this.spots = [];
  }

  /** A node sits over the part of its subtree that is in view, so ancestors never leave it.
   * @param {number} node @returns {Spot} */
  spot(node) {
    const { run, layout, camera } = this.picture;
    const left = camera.x + layout.left[node] * camera.unit;
    const right = camera.x + layout.right[node] * camera.unit;
    const from = clamp(0, left, right - camera.unit);
    const to = clamp(this.width, left + camera.unit, right);
    return {
      node,
      x: (from + to) / 2,
      y: camera.y + run.depth[node] * camera.gap,
      room: to - from,
    };
  }

  /** @param {boolean} markSolved Whether a stroke that stands for a solved subtree shows it. */
  drawTree(markSolved) {
    const { run, layout, position, camera } = this.picture;
    const [past, ahead, solved] = [new Path2D(), new Path2D(), new Path2D()];
    let lastStroke = -Infinity;
    for (let node = 0; node < run.size;) {
      const spot = this.spot(node);
      const { x, y, room } = spot;
      const thin = room < THINNEST && camera.unit < THINNEST;
      const hidden =
        x < -camera.unit || x > this.width + camera.unit || y > this.height + camera.gap;
      const reached = run.firstStep[node] <= position;
      const found = markSolved && reached && run.solved[node];
      if (!hidden && y > -camera.gap && (!thin || found || x - lastStroke >= 1)) {
        const path = thin && found ? solved : reached ? past : ahead;
        const above = node > 0 ? this.spot(run.parent[node]) : spot;
        path.moveTo(above.x, above.y);
        path.lineTo(x, y);
        if (thin) {
          path.lineTo(x, camera.y + run.bottom[node] * camera.gap);
          lastStroke = x;
        }
        this.spots.push(spot);
      }
      node = hidden || thin || layout.folded[node] ? run.after[node] : node + 1;
    }
    past.addPath(new Path2D(`M${this.spot(0).x} ${camera.y}a1 1 0 1 1 0.01 0`));
    const weight = clamp(camera.unit / 10, 0.75, 1.25);
    this.#stroke(ahead, this.colours.ahead, weight);
    this.#stroke(past, this.colours.edge, weight);
    this.#stroke(solved, this.colours.solution, 1.25);
  }

  /** Adds the path to the current node, the nodes' shapes and their labels.
   * @param {Variable[]} variables */
  drawDetails(variables) {
    const { run, position } = this.picture;
    const current = this.spot(run.nodeAt[position]);
    const trail = new Path2D();
    for (let node = current.node; node >= 0; node = run.parent[node]) {
      const { x, y } = this.spot(node);
      trail.lineTo(x, y);
    }
    this.#stroke(trail, this.colours.accent, this.em / 5);
    for (const spot of this.spots) this.#drawNode(spot);
    const ring = new Path2D();
    ring.arc(current.x, current.y, this.em * 0.72, 0, 2 * Math.PI);
    this.#stroke(ring, this.colours.accent, this.em / 6);
    for (const spot of this.spots) this.#drawLabel(spot, variables);
  }

  /** @param {Spot} spot */
  #drawNode({ node, x, y, room }) {
    const { run, layout, position, camera } = this.picture;
    const { colours } = this;
    const r = Math.min(this.em * 0.4, room * 0.36, camera.gap * 0.36);
    if (r < 1.5) return;
    const settled = run.lastStep[node] <= position;
    const kind = settled ? run.step(run.lastStep[node]).kind : "node";
    const shape = new Path2D();
    if (settled && layout.folded[node]) {
      const [half, drop] = [Math.min(room * 0.44, r * 1.6), Math.min(camera.gap * 0.6, r * 3.6)];
      shape.addPath(new Path2D(`M${x} ${y - r}l${half} ${drop}h${-2 * half}z`));
      this.#fill(shape, colours.failure);
      const size = grouped(run.after[node] - node);
      this.#write([size], x, y - r + drop + this.em * 0.55, room, colours.failure);
    } else if (kind === "failure") {
      const arm = r * 0.8;
      const cross = `M${x - arm} ${y - arm}l${2 * arm} ${2 * arm}m0 ${-2 * arm}l${-2 * arm} ${2 * arm}`;
      this.#stroke(new Path2D(cross), colours.failure, r / 2.4);
    } else if (kind === "solution") {
      const d = r * 1.4;
      this.#fill(new Path2D(`M${x} ${y - d}l${d} ${d}l${-d} ${d}l${-d} ${-d}z`), colours.solution);
    } else {
      const onPath = run.isWithin(run.nodeAt[position], node);
      const reached = run.firstStep[node] <= position;
      shape.arc(x, y, reached ? r : r * 0.7, 0, 2 * Math.PI);
      this.#fill(shape, onPath ? colours.accent : reached ? colours.edge : colours.paper);
      if (!reached) this.#stroke(shape, colours.ahead, 1.5);
    }
  }

  /** @param {Spot} spot @param {Variable[]} variables */
  #drawLabel({ node, x, y, room }, variables) {
    const { run, position, camera } = this.picture;
    const { branch, var: variable } = run.step(run.firstStep[node]);
    if (!branch || run.firstStep[node] > position || camera.gap < this.em * 1.6) return;
    const texts = [branch.replace("= ", "").replace(/^(\W) /, "$1")];
    const current = run.nodeAt[position];
    const onPath = run.isWithin(current, node);
    if (variable !== undefined && (onPath || camera.unit > this.em * 3))
      texts.unshift(`${variables[variable].name} ${branch}`);
    const colour = onPath ? this.colours.ink : this.colours.edge;
    this.#write(texts, x, y - this.em * (node === current ? 1.25 : 0.95), room, colour);
  }

  /** Writes the first of `texts` that fits.
   * @param {string[]} texts @param {number} x @param {number} y @param {number} room
   * @param {string} colour */
  #write(texts, x, y, room, colour) {
    const { context } = this;
    if (room < this.em * 0.7) return;
    context.font = `${this.em * 0.75}px system-ui, sans-serif`;
    const text = texts.find((text) => context.measureText(text).width < room - 2);
    if (text === undefined) return;
    context.textAlign = "center";
    context.textBaseline = "middle";
    context.strokeStyle = this.colours.paper;
    context.lineWidth = this.em / 2.5;
    context.strokeText(text, x, y);
    context.fillStyle = colour;
    context.fillText(text, x, y);
  }

  /** @param {Path2D} path @param {string} colour @param {number} width */
  #stroke(path, colour, width) {
    Object.assign(this.context, { strokeStyle: colour, lineWidth: width, lineJoin: "round" });
    this.context.stroke(path);
  }

  /** @param {Path2D} path @param {string} colour */
  #fill(path, colour) {
    this.context.fillStyle = colour;
    this.context.fill(path);
  }
}
