/** Okabe and Ito's colours, which stay apart under every common colour blindness. */
export const BLUE = "#0072b2";
export const ORANGE = "#e69f00";
export const GREEN = "#009e73";
export const RED = "#d55e00";
export const PURPLE = "#cc79a7";
export const SKY = "#56b4e9";
export const INK = "#1c2733";
export const GREY = "#6b7785";
export const RULE = "#e3e8ee";

export const SERIES = [BLUE, ORANGE, GREEN, RED, PURPLE, SKY, INK, GREY];

/** For a quantity that runs from low to high; it also prints in grey. */
export const SCALE = "Viridis";

/** @param {number} index @returns {string} */
export function series(index) {
  return SERIES[index % SERIES.length] ?? INK;
}

/** So that colour is not the only cue among curves. */
export const DASHES = ["solid", "dash", "dashdot", "longdash", "longdashdot", "dot"];

/** @param {number} index @returns {string} */
export function dashOf(index) {
  return DASHES[index % DASHES.length] ?? "solid";
}

/** @param {string} colour #rrggbb @param {number} opacity @returns {string} */
export function faded(colour, opacity = 0.16) {
  const parts = [1, 3, 5].map((at) => Number.parseInt(colour.slice(at, at + 2), 16));
  return `rgba(${parts.join(",")},${opacity})`;
}
