/**
 * @typedef {object} Row
 * @property {string} work
 * @property {string} ours
 * @property {string} [against]
 * @property {number[]} [ratios] one for each repeat: the other's cost over ours, so that above 1 is in our favour
 * @property {number} [target] the least ratio that we aim for
 */

/** @param {number[]} values @param {number} share */
export function quantile(values, share) {
  return values.toSorted((a, b) => a - b)[Math.min(Math.floor(share * values.length), values.length - 1)];
}

/** @param {number[]} values */
export const median = (values) => quantile(values, 0.5);

/** @param {number} value */
export const rounded = (value) => Number(value.toPrecision(3)).toLocaleString('en', { maximumFractionDigits: 4 });

/** Milliseconds. @param {() => unknown} work */
export async function timed(work) {
  const start = performance.now();
  await work();
  return performance.now() - start;
}

/** @param {number} count */
export const asCount = (count) => count.toLocaleString('en');
/** @param {number} milliseconds */
export const asTime = (milliseconds) => `${rounded(milliseconds)} ms`;
/** @param {number} millisecondsEach */
export const asRate = (millisecondsEach) => `${rounded(1e-3 / millisecondsEach)} M/s`;
/** @param {number} bytes */
export const asMemory = (bytes) => `${rounded(bytes / 1e6)} MB`;

/**
 * @param {string} work
 * @param {string} against
 * @param {[ours: number, theirs: number][]} costs one pair for each repeat
 * @param {{ target?: number, show?: (cost: number) => string }} [options]
 * @returns {Row}
 */
export function rowOf(work, against, costs, { target, show = asTime } = {}) {
  const [ours, theirs] = [0, 1].map((side) => show(median(costs.map((pair) => pair[side]))));
  return { work, ours, against: `${against}: ${theirs}`, ratios: costs.map(([a, b]) => b / a), target };
}

/**
 * Measures two costs in turn, so that both meet the same machine. The first round only warms up.
 * @param {() => number | Promise<number>} ours
 * @param {() => number | Promise<number>} theirs
 * @returns {Promise<[number, number][]>}
 */
export async function inTurn(ours, theirs, repeats = 7) {
  /** @type {[number, number][]} */
  const costs = [];
  while (costs.length <= repeats) costs.push([await ours(), await theirs()]);
  return costs.slice(1);
}
