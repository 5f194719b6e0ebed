// The shape of the JSON that `src/data.rs` writes. Values are strings, as they can pass 2^53.

/** @typedef {[string, string][]} SpeltDomain The first and last value of each run of values. */

/**
 * @typedef {object} Variable
 * @property {string} name
 * @property {SpeltDomain} declared
 * @property {Record<string, string | undefined>} labels
 */

/**
 * @typedef {object} Step
 * @property {"start" | "decision" | "pruned" | "node" | "failure" | "solution" | "backtrack"} kind
 * @property {string} text The sentence.
 * @property {number} [var] The variable that is narrowed, or that a failure left empty.
 * @property {SpeltDomain} [lost] Values that it does not have afterwards.
 * @property {number} [reason] A position in the run's reasons.
 * @property {string} [branch] A decision without its variable, such as "= 5".
 * @property {number} [depth] The level that a backtrack returns to.
 */

/**
 * @typedef {object} RunData
 * @property {string} label
 * @property {string | null} shortfall Why this is not the whole search.
 * @property {{vars: number[], given: boolean}[]} reasons
 * @property {Step[]} steps Each distinct step once.
 * @property {number[]} order The search, as positions in `steps`.
 */

/**
 * @typedef {{kind: "table"} | {kind: "chessboard"}
 *   | {kind: "grid", width: number, block: [number, number]}
 *   | {kind: "graph", edges: [number, number][]}} Shape
 */

/**
 * @typedef {object} Data
 * @property {string} title
 * @property {Shape} shape
 * @property {number[]} shown The variables that the view draws.
 * @property {Variable[]} variables
 * @property {RunData[]} runs
 */

/** @param {Variable} variable @param {bigint} value */
export function labelOf(variable, value) {
  return variable.labels[String(value)] ?? String(value);
}
