// The domains at one step of a run.

import { parseDomain, without } from "./domain.js";

/** @import { Variable } from "./data.js" */
/** @import { Domain } from "./domain.js" */
/** @import { Run } from "./run.js" */

export class Cursor {
  /** @param {Variable[]} variables @param {Run} run */
  constructor(variables, run) {
    this.run = run;
    this.position = 0;
    /** For each variable, what it had left after each step on the way here that narrowed it.
     * @type {{step: number, domain: Domain}[][]} */
    this.history = variables.map(({ declared }) => [{ step: 0, domain: parseDomain(declared) }]);
  }

  /** @param {number} variable */
  domain(variable) {
    const history = this.history[variable];
    return history[history.length - 1].domain;
  }

  /** Undoes steps up to the last one that both positions build on, and applies those from there.
   * @param {number} target */
  seek(target) {
    const { run } = this;
    const ahead = [];
    let [from, to] = [this.position, target];
    while (from !== to) {
      if (from > to) {
        const { var: variable, lost } = run.step(from);
        if (variable !== undefined && lost) this.history[variable].pop();
        from = run.buildsOn[from];
      } else {
        ahead.push(to);
        to = run.buildsOn[to];
      }
    }
    for (const step of ahead.reverse()) {
      const { var: variable, lost } = run.step(step);
      if (variable === undefined || !lost) continue;
      const domain = without(this.domain(variable), parseDomain(lost));
      this.history[variable].push({ step, domain });
    }
    this.position = target;
  }
}
