// The live counters, and the chart of nodes on each level.

import { byId, grouped, html } from "./dom.js";
import { countUpTo } from "./run.js";

/** @import { Cursor } from "./cursor.js" */

/** Past this many levels, a bar stands for several. */
const MOST_BARS = 11;
const compact = new Intl.NumberFormat("en", { notation: "compact" });

/** @param {Cursor} cursor */
export function showCounters({ run, position }) {
  const totals = new Map(Object.entries(run.countsAt(run.length)));
  for (const [name, count] of Object.entries(run.countsAt(position))) {
    const total = html("small", {}, `of ${grouped(totals.get(name) ?? 0)}`);
    byId(name).replaceChildren(html("b", {}, grouped(count)), total);
  }
}

/** @param {Cursor} cursor */
export function showLevels({ run, position }) {
  const span = Math.ceil(run.levels.length / MOST_BARS);
  const bars = Array.from({ length: Math.ceil(run.levels.length / span) }, (_, bar) => {
    const levels = run.levels.slice(bar * span, (bar + 1) * span);
    const upTo = (/** @type {number} */ step) =>
      levels.reduce((sum, level) => sum + countUpTo(level, step), 0);
    const [first, last] = [bar * span, bar * span + levels.length - 1];
    return { first, last, count: upTo(position), total: upTo(run.length) };
  });
  const tallest = Math.max(...bars.map(({ total }) => total));
  const depth = run.depth[run.nodeAt[position]];

  byId("levels").replaceChildren(
    ...bars.map(({ first, last, count, total }) => {
      const name = first === last ? `Level ${first}` : `Levels ${first} to ${last}`;
      const title = `${name}: ${grouped(count)} of ${grouped(total)} nodes`;
      const style = `--count: ${count / tallest}; --total: ${total / tallest}`;
      return html(
        "div",
        { class: first <= depth && depth <= last ? "level here" : "level", title, style },
        html("b", {}, compact.format(count)),
        html("i", {}),
        html("small", {}, String(first)),
      );
    }),
  );
}
