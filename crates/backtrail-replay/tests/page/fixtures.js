// Reads what `fixtures.rs` wrote.

import assert from "node:assert/strict";
import { readFileSync, readdirSync } from "node:fs";
import { join } from "node:path";
import process from "node:process";

/** @import { Data, SpeltDomain } from "../../page/data.js" */
/** @typedef {{domains: SpeltDomain[][], counts: Record<string, number>}} Truth */

const folder = process.env.FIXTURES ?? assert.fail("run these tests with .ci/replay-page");

export const CASES = readdirSync(folder).flatMap((file) => file.match(/.*(?=\.json$)/) ?? []);
assert.ok(CASES.length > 0, `${folder} has no cases`);

/** @param {string} name */
export function pagePath(name) {
  return join(folder, `${name}.html`);
}

/** @param {string} name @returns {Data} */
export function dataOf(name) {
  const [, json] = /id="data">([^<]*)</.exec(readFileSync(pagePath(name), "utf8")) ?? [];
  return JSON.parse(json);
}

/** @param {string} name @returns {Truth[]} */
export function truthOf(name) {
  return JSON.parse(readFileSync(join(folder, `${name}.json`), "utf8"));
}
