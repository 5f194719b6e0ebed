// Where the nodes of a tree go across the page, in units of one leaf.

/** @import { Run } from "./run.js" */

export class Layout {
  /**
   * Folding leaves open the way to the current step and to each solution so far.
   * @param {Run} run @param {number} position @param {boolean} folding
   */
  constructor(run, position, folding) {
    this.left = new Int32Array(run.size);
    this.right = new Int32Array(run.size);
    this.folded = new Uint8Array(run.size);
    this.leaves = 0;

    const current = run.nodeAt[position];
    /** @type {number[]} */
    const open = [];
    for (let node = 0; node < run.size;) {
      const inner = run.after[node] > node + 1;
      const wanted =
        run.isWithin(current, node) || (run.solved[node] && run.firstStep[node] <= position);
      this.left[node] = this.leaves;
      if (inner && (wanted || !folding)) {
        open.push(node++);
        continue;
      }
      this.folded[node] = Number(inner);
      this.right[node] = ++this.leaves;
      node = run.after[node];
      while (open.length > 0 && run.after[open[open.length - 1]] === node) {
        this.right[open[open.length - 1]] = this.leaves;
        open.pop();
      }
    }
  }
}
