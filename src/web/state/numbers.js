// Numbers, to and from the text of options.

export const DEGREE = Math.PI / 180;

/**
 * @param {number} value
 * @param {number} low
 * @param {number} high
 */
export function clamp(value, low, high) {
  return Math.min(Math.max(value, low), high);
}

/**
 * @param {string | undefined} text a number, or an angle such as `30deg`, which gives radians
 * @returns {number | undefined} nothing for a word such as `fit`
 */
export function numberIn(text = "") {
  const [, digits, degrees] = text.match(/^\s*([-+.\de]+)\s*(deg)?\s*$/i) ?? [];
  const value = Number(digits) * (degrees ? DEGREE : 1);
  return Number.isFinite(value) ? value : undefined;
}

/**
 * @param {number} value
 * @param {number} count
 */
export function decimals(value, count) {
  return String(Number(value.toFixed(clamp(count, 0, 100))));
}

/**
 * @param {number} value
 * @param {number} count
 */
export function significant(value, count) {
  return String(Number(value.toPrecision(count)));
}

/**
 * With as many decimals as matter in something of that size, however far from zero it is.
 * @param {number} value
 * @param {number} size
 */
export function within(value, size) {
  return decimals(value, 4 - Math.floor(Math.log10(size)));
}

/** @param {number} bytes */
export function sizeText(bytes) {
  return bytes < 1e5
    ? `${decimals(Math.ceil(bytes / 100) / 10, 1)} kB`
    : `${decimals(bytes / 1e6, 1)} MB`;
}
