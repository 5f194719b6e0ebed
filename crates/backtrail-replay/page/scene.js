// What the views show of the current step: the fate of each value, and who is involved.

import { contains, onlyValue, valuesOf } from "./domain.js";

/** @import { Cursor } from "./cursor.js" */
/** @import { Data, Step } from "./data.js" */

/**
 * @typedef {object} Fate
 * @property {"open" | "absent" | "passed" | "gone" | "fresh" | "struck"} state Still possible;
 *   never possible; passed over for a chosen or given value; or removed: earlier, at this node, or just now.
 * @property {number} [step] The step that took the value.
 * @property {string} [why] That step's sentence.
 */

/** Whether a step is a decision for one value. @param {Step} step */
function assigns(step) {
  return step.branch?.startsWith("=") ?? false;
}

export class Scene {
  /** @param {Data} data @param {Cursor} cursor */
  constructor(data, cursor) {
    const { run, position } = cursor;
    const step = run.step(position);
    this.data = data;
    this.cursor = cursor;
    this.kind = step.kind;
    /** The variable that the step is about. */
    this.subject = step.var;
    /** The variables that caused it. */
    this.culprits = new Set(run.reasonAt(position)?.vars.filter((other) => other !== step.var));
    /** A failure goes on showing the removal that caused it. */
    this.focus = step.kind === "failure" && step.var !== undefined ? position - 1 : position;
    this.nodeStart = step.kind === "backtrack" ? position : run.firstStep[run.nodeAt[position]];
  }

  /** Every value from the least to the greatest that a shown variable was declared with. */
  palette() {
    const ends = this.data.shown.flatMap((variable) => this.declared(variable).flat());
    ends.sort((a, b) => (a < b ? -1 : 1));
    return valuesOf([[ends[0], ends[ends.length - 1]]]);
  }

  /** @param {number} variable */
  declared(variable) {
    return this.cursor.history[variable][0].domain;
  }

  /** @param {number} variable @param {bigint} value @returns {Fate} */
  fate(variable, value) {
    const { run, history } = this.cursor;
    const step = history[variable].find(({ domain }) => !contains(domain, value))?.step;
    if (step === undefined) return { state: "open" };
    if (step === 0) return { state: "absent" };
    const why = run.step(step).text;
    if (assigns(run.step(step)) || (step !== this.focus && this.#isClue(variable, step)))
      return { state: "passed", step, why };
    if (step === this.focus) return { state: "struck", step, why };
    return { state: step >= this.nodeStart ? "fresh" : "gone", step, why };
  }

  /**
   * The one value of a variable, if it is down to one, and how it came by it.
   * @param {number} variable
   * @returns {{value: bigint, how: "given" | "chosen" | "forced" | "refused"} | undefined}
   */
  settled(variable) {
    const { run, history } = this.cursor;
    const left = this.cursor.domain(variable).length > 0;
    for (const { step, domain } of history[variable]) {
      const value = onlyValue(domain);
      if (value !== undefined && assigns(run.step(step))) {
        return { value, how: left ? "chosen" : "refused" };
      }
    }
    const value = onlyValue(this.cursor.domain(variable));
    if (value === undefined) return undefined;
    const given = history[variable].every(({ step }) => step === 0 || run.reasonAt(step)?.given);
    return { value, how: given ? "given" : "forced" };
  }

  /** Whether a step gives a variable its one value. @param {number} variable @param {number} step */
  #isClue(variable, step) {
    return this.cursor.run.reasonAt(step)?.given && this.settled(variable)?.how === "given";
  }

  /** The style that marks a variable's part in the step. @param {number} variable */
  role(variable) {
    if (this.cursor.domain(variable).length === 0) return "emptied";
    if (variable === this.subject) return "subject";
    return this.culprits.has(variable) ? "culprit" : "";
  }
}
