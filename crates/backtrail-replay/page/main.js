// Reads the data and ties the parts together.

import { Cards } from "./cards.js";
import { drawChessboard } from "./chessboard.js";
import { connectControls, showControls } from "./controls.js";
import { showCounters, showLevels } from "./counters.js";
import { Cursor } from "./cursor.js";
import { byId } from "./dom.js";
import { drawGraph } from "./graph.js";
import { drawGrid } from "./grid.js";
import { Player } from "./player.js";
import { Run } from "./run.js";
import { Scene } from "./scene.js";
import { Table } from "./table.js";
import { Tree } from "./tree.js";

/** @import { Data } from "./data.js" */

/** Trees of up to this many nodes open unfolded. */
const SMALL_TREE = 70;

/** @param {Scene} scene */
function showBoard(scene) {
  const { shape } = scene.data;
  if (shape.kind === "chessboard") byId("board").replaceChildren(drawChessboard(scene));
  if (shape.kind === "grid") byId("board").replaceChildren(drawGrid(scene, shape));
  if (shape.kind === "graph") byId("board").replaceChildren(drawGraph(scene, shape));
}

/** The sentence, under the decision that it follows from. @param {Cursor} cursor */
function showNarration({ run, position }) {
  const [node, { kind, text }] = [run.nodeAt[position], run.step(position)];
  const decision =
    node > 0 && kind !== "decision" ? ` · ${run.step(run.firstStep[node]).text}` : "";
  byId("narration").dataset.kind = kind;
  byId("context").textContent = node > 0 ? `Level ${run.depth[node]}${decision}` : "At the root";
  const given = position > 0 && position === run.opening() && kind === "pruned";
  byId("sentence").textContent = given ? "The givens are in place." : text;
  byId("shortfall").textContent = run.data.shortfall;
}

/** @param {Data} data */
function present(data) {
  const runs = data.runs.map((run) => new Run(run));
  const cursors = runs.map((run) => new Cursor(data.variables, run));
  for (const cursor of cursors) cursor.seek(cursor.run.opening());

  const canvas = /** @type {HTMLCanvasElement} */ (byId("tree"));
  const player = new Player(cursors, show);
  const tree = new Tree(canvas, data.variables, (node) => player.visit(node));
  const table = new Table(byId("values"), byId("pager"));
  const cards = new Cards(byId("runs"), runs, (index) => player.choose(index));
  tree.folding = runs.some((run) => run.size > SMALL_TREE);

  function show() {
    const { cursor } = player;
    const scene = new Scene(data, cursor);
    byId("run-label").textContent = cursor.run.data.label;
    showNarration(cursor);
    showBoard(scene);
    showCounters(cursor);
    showLevels(cursor);
    showControls(player, tree);
    cards.mark(cursor.run);
    table.show(scene);
    tree.show(cursor);
  }

  function showAll() {
    show();
    cards.draw();
  }

  const prefersDark = matchMedia("(prefers-color-scheme: dark)");
  connectControls(player, tree, table, () => {
    const { style } = document.documentElement;
    const dark = style.colorScheme ? style.colorScheme === "dark" : prefersDark.matches;
    style.colorScheme = dark ? "light" : "dark";
    showAll();
  });
  prefersDark.addEventListener("change", showAll);
  addEventListener("resize", showAll);
  showAll();
}

/** @type {Data} */
const recording = JSON.parse(byId("data").textContent ?? "");
document.title = byId("title").textContent = recording.title;
document.body.dataset.shape = recording.shape.kind;
if (recording.runs.length > 0) present(recording);
else byId("sentence").textContent = "No search was recorded.";
