// Buttons, keys and sliders. One table gives each action its key and its line in the help.

import { byId, grouped, html } from "./dom.js";

/** @import { Player } from "./player.js" */
/** @import { Table } from "./table.js" */
/** @import { Tree } from "./tree.js" */
/** @typedef {[key: string, button: string, act: () => void]} Binding */

const SPEEDS = [0.5, 1, 2, 4, 8, 20, 60, 250, 1000, 5000];
const PAN = 120;
/** @type {Record<string, string | undefined>} */
const KEY_NAMES = { ArrowLeft: "←", ArrowRight: "→", ArrowUp: "↑", ArrowDown: "↓", " ": "Space" };

const scrubber = /** @type {HTMLInputElement} */ (byId("scrubber"));
const speed = /** @type {HTMLInputElement} */ (byId("speed"));
const help = /** @type {HTMLDialogElement} */ (byId("help"));

/** @param {Player} player @param {number} notches */
function changeSpeed(player, notches) {
  speed.valueAsNumber += notches;
  player.stepsPerSecond = SPEEDS[speed.valueAsNumber];
  byId("pace").textContent = `${grouped(player.stepsPerSecond)} steps/s`;
}

/**
 * @param {Player} player @param {Tree} tree @param {Table} table @param {() => void} switchTheme
 * @returns {Record<string, Binding[]>}
 */
function bindings(player, tree, table, switchTheme) {
  const redrawn = (/** @type {() => void} */ act) => () => (act(), player.changed());
  return {
    "Play or pause": [[" ", "play", () => player.togglePlay()]],
    "Previous or next decision": [
      ["ArrowLeft", "previous-decision", () => player.jump(player.run.lastStep, -1)],
      ["ArrowRight", "next-decision", () => player.jump(player.run.lastStep, 1)],
    ],
    "Previous or next single step": [
      ["ArrowUp", "previous-step", () => player.move(-1)],
      ["ArrowDown", "next-step", () => player.move(1)],
    ],
    "Previous or next failure": [
      ["Shift+f", "", () => player.jump(player.run.failures, -1)],
      ["f", "next-failure", () => player.jump(player.run.failures, 1)],
    ],
    "Previous or next solution": [
      ["Shift+s", "", () => player.jump(player.run.solutions, -1)],
      ["s", "next-solution", () => player.jump(player.run.solutions, 1)],
    ],
    "Start or end": [
      ["Home", "start", () => player.goTo(0)],
      ["End", "end", () => player.goTo(Infinity)],
    ],
    "Slower or faster": [
      ["[", "", () => changeSpeed(player, -1)],
      ["]", "", () => changeSpeed(player, 1)],
    ],
    "The node to the left, below, above or to the right": [
      ["h", "", () => player.visitRelative("previous")],
      ["j", "", () => player.visitRelative("child")],
      ["k", "", () => player.visitRelative("parent")],
      ["l", "", () => player.visitRelative("next")],
    ],
    "Pan the tree": [
      ["Shift+ArrowLeft", "", () => tree.pan(PAN, 0)],
      ["Shift+ArrowRight", "", () => tree.pan(-PAN, 0)],
      ["Shift+ArrowUp", "", () => tree.pan(0, PAN)],
      ["Shift+ArrowDown", "", () => tree.pan(0, -PAN)],
    ],
    "Zoom out or in": [
      ["-", "zoom-out", () => tree.zoom(1 / 1.6)],
      ["+", "zoom-in", () => tree.zoom(1.6)],
    ],
    "Fit the whole tree": [["w", "whole", redrawn(() => tree.toggleWhole())]],
    "Fold or unfold subtrees": [["u", "fold", redrawn(() => (tree.folding = !tree.folding))]],
    "Previous or next page of variables": [
      [",", "previous-page", () => table.turn(-1)],
      [".", "next-page", () => table.turn(1)],
    ],
    "Next run": [
      [
        "r",
        "",
        () => player.choose((player.cursors.indexOf(player.cursor) + 1) % player.cursors.length),
      ],
    ],
    "Light or dark": [["t", "theme", switchTheme]],
    "This help": [["?", "show-help", () => help.showModal()]],
  };
}

/** @param {string} key */
function keyName(key) {
  return key
    .split(/(?<=Shift)\+/)
    .map((part) => KEY_NAMES[part] ?? part.replace(/^./, (c) => c.toUpperCase()))
    .join(" ");
}

/** The key as the table spells it, or nothing if it is meant for the browser or a control.
 * @param {KeyboardEvent} event */
function keyOf({ key, target, shiftKey, ctrlKey, metaKey, altKey }) {
  const pressesButton = key === " " && target instanceof HTMLButtonElement;
  const movesSlider = target === speed && /^(Arrow|Home|End)/.test(key);
  if (ctrlKey || metaKey || altKey || help.open || pressesButton || movesSlider) return "";
  const plain = key.length === 1 ? key.toLowerCase() : key;
  return shiftKey && /^([a-z]$|Arrow)/.test(plain) ? `Shift+${plain}` : plain;
}

/** @param {Player} player @param {Tree} tree @param {Table} table @param {() => void} switchTheme */
export function connectControls(player, tree, table, switchTheme) {
  /** @type {Map<string, () => void>} */
  const actions = new Map();
  for (const [meaning, group] of Object.entries(bindings(player, tree, table, switchTheme))) {
    const keys = group.map(([key]) => html("kbd", {}, keyName(key)));
    byId("keys").append(html("dt", {}, ...keys), html("dd", {}, meaning));
    for (const [key, id, act] of group) {
      actions.set(key, act);
      if (!id) continue;
      const button = byId(id);
      button.title = `${button.ariaLabel ?? button.textContent} (${keyName(key)})`;
      button.addEventListener("click", act);
    }
  }
  document.addEventListener("keydown", (event) => {
    const act = actions.get(keyOf(event));
    if (!act) return;
    event.preventDefault();
    act();
  });
  document.addEventListener("click", ({ target, detail }) => {
    if (!(target instanceof Element)) return;
    // A button that was clicked gives up the focus, so that Space goes on meaning "play".
    if (detail > 0) target.closest("button")?.blur();
    const step = target.closest("[data-step]")?.getAttribute("data-step");
    if (step) player.goTo(Number(step));
  });
  scrubber.addEventListener("input", () => player.goTo(scrubber.valueAsNumber));
  speed.max = String(SPEEDS.length - 1);
  speed.valueAsNumber = SPEEDS.indexOf(player.stepsPerSecond);
  speed.addEventListener("input", () => changeSpeed(player, 0));
  changeSpeed(player, 0);
}

/** @param {Player} player @param {Tree} tree */
export function showControls({ run, cursor: { position }, playing }, tree) {
  scrubber.max = String(run.length - 1);
  scrubber.valueAsNumber = position;
  byId("position").textContent = `Step ${grouped(position)} of ${grouped(run.length - 1)}`;
  byId("play").ariaPressed = String(playing);
  byId("fold").ariaPressed = String(tree.folding);
  byId("whole").ariaPressed = String(tree.whole);
  // A screen reader could not keep up with the clock.
  byId("sentence").ariaLive = playing ? "off" : "polite";
}
