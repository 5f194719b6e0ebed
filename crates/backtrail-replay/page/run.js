// The tree of one run, and indexes into its steps. Nodes are numbered in the order visited, so a
// subtree is a range of numbers. Here a failed decision is a node too.

/** @import { RunData, Step } from "./data.js" */

/** The number of entries of a sorted list that are at most `limit`.
 * @param {number[]} sorted @param {number} limit */
export function countUpTo(sorted, limit) {
  let [low, high] = [0, sorted.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (sorted[middle] <= limit) low = middle + 1;
    else high = middle;
  }
  return low;
}

export class Run {
  /** @param {RunData} data */
  constructor(data) {
    this.data = data;
    this.length = data.order.length;
    /** For each step, the one whose state it builds on. */
    this.buildsOn = new Int32Array(this.length);
    /** For each step, the node that the search is at. */
    this.nodeAt = new Int32Array(this.length);

    this.parent = [-1];
    this.depth = [0];
    /** For each node, the step of its decision, and the one that settles its fate. */
    this.firstStep = [0];
    this.lastStep = [0];

    /** The steps of each kind. @type {number[]} */
    this.failures = [];
    /** @type {number[]} */
    this.solutions = [];
    /** For each level, the steps at which a node there survived inference. As in the engine's
     * statistics, the root counts in any case. */
    this.levels = [[0]];
    this.#readSteps();

    this.size = this.parent.length;
    /** For each node: the first node after its subtree, the subtree's last level, and whether it
     * has a solution. */
    this.after = new Int32Array(this.size).map((_, node) => node + 1);
    this.bottom = new Int32Array(this.depth);
    this.solved = new Uint8Array(this.size);
    for (const step of this.solutions) this.solved[this.nodeAt[step]] = 1;
    for (let node = this.size - 1; node > 0; node--) {
      const parent = this.parent[node];
      this.after[parent] = Math.max(this.after[parent], this.after[node]);
      this.bottom[parent] = Math.max(this.bottom[parent], this.bottom[node]);
      this.solved[parent] |= this.solved[node];
    }
  }

  #readSteps() {
    let node = 0;
    for (let index = 1; index < this.length; index++) {
      const { kind, depth } = this.step(index);
      this.buildsOn[index] = index - 1;
      if (kind === "decision") {
        this.depth.push(this.depth[node] + 1);
        this.firstStep.push(index);
        node = this.parent.push(node) - 1;
        this.levels[this.depth[node]] ??= [];
      } else if (kind === "failure") {
        this.failures.push(index);
      } else if (kind === "node" && node > 0) {
        this.levels[this.depth[node]].push(index);
      } else if (kind === "solution") {
        this.solutions.push(index);
      }
      if (depth === undefined) {
        this.lastStep[node] = index;
      } else {
        while (this.depth[node] > depth) node = this.parent[node];
        this.buildsOn[index] = this.lastStep[node];
      }
      this.nodeAt[index] = node;
    }
  }

  /** @param {number} index @returns {Step} */
  step(index) {
    return this.data.steps[this.data.order[index]];
  }

  /** @param {number} index */
  reasonAt(index) {
    const { reason } = this.step(index);
    return reason === undefined ? undefined : this.data.reasons[reason];
  }

  /** The step by which the givens are in place. */
  opening() {
    let index = 0;
    while (index + 1 < this.length && this.reasonAt(index + 1)?.given) index++;
    return index;
  }

  /** @param {number} node @param {number} other */
  isWithin(node, other) {
    return other <= node && node < this.after[other];
  }

  /** The counters just after a step. @param {number} index */
  countsAt(index) {
    return {
      nodes: this.levels.reduce((sum, level) => sum + countUpTo(level, index), 0),
      decisions: countUpTo(this.firstStep, index) - 1,
      failures: countUpTo(this.failures, index),
      solutions: countUpTo(this.solutions, index),
    };
  }
}
