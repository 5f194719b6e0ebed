// A card for each run, with its whole tree. The area of each picture grows with its tree.

import { grouped, html } from "./dom.js";
import { Layout } from "./layout.js";
import { Painter } from "./paint.js";

/** @import { Run } from "./run.js" */

export class Cards {
  /** @param {HTMLElement} strip @param {Run[]} runs @param {(index: number) => void} choose */
  constructor(strip, runs, choose) {
    strip.hidden = runs.length < 2;
    this.cards = (strip.hidden ? [] : runs).map((run, index) => {
      const { nodes, decisions, failures } = run.countsAt(run.length);
      const counts = Object.entries({
        [nodes === 1 ? "node" : "nodes"]: nodes,
        tried: decisions,
        failed: failures,
      }).map(([name, count]) => html("span", {}, html("b", {}, grouped(count)), ` ${name}`));
      if (run.data.shortfall)
        counts.push(html("span", { title: run.data.shortfall }, "unfinished"));
      const canvas = html("canvas", {});
      const text = html(
        "span",
        { class: "summary" },
        html("strong", {}, run.data.label),
        html("span", { class: "counts" }, ...counts),
      );
      const button = html("button", { class: "card" }, text, canvas);
      button.addEventListener("click", () => choose(index));
      strip.append(button);
      return { run, layout: new Layout(run, 0, false), button, canvas };
    });
  }

  /** @param {Run} chosen */
  mark(chosen) {
    for (const { run, button } of this.cards) button.ariaPressed = String(run === chosen);
  }

  draw() {
    const largest = Math.max(...this.cards.map(({ run }) => run.size));

    for (const { run, layout, canvas } of this.cards) {
      const scale = Math.sqrt(run.size / largest);
      const unit = (scale * canvas.clientWidth) / layout.leaves;
      const gap = (scale * (canvas.clientHeight - 6)) / Math.max(1, run.bottom[0]);
      const x = (canvas.clientWidth - layout.leaves * unit) / 2;
      const y = (canvas.clientHeight - run.bottom[0] * gap) / 2;
      const camera = { x, y, unit, gap };
      new Painter(canvas, { run, layout, position: run.length, camera }).drawTree(false);
    }
  }
}
