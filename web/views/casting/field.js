/** What the pictures of a field share: its axes, its colours and its marked places. */
import { SCALE } from "remelt/lib/colours.js";
import { labelOf } from "remelt/lib/format.js";

/** @import { Spec } from "remelt/lib/plot.js" */
/** @import { Result } from "remelt/lib/result.js" */

/** @typedef {{column: string, name: string, title: string, unit: string}} Shade */
/** @typedef {{name: string, at: number[], isProbe: boolean}} Mark */

export const AXES = ["x", "y", "z"];
export const UNFROZEN = "#b8c0c9";

/** @param {Result} result @param {number} axis @returns {string} empty if it is not known */
export function unitOf(result, axis) {
  return labelOf(result.table("axes").texts("name")[axis] ?? "").unit;
}

/** @param {Result} result @param {number} axis @returns {string} */
export function axisTitle(result, axis) {
  return `${AXES[axis]} (${unitOf(result, axis) || "file's unit"})`;
}

/**
 * A layout's colour axis: one range for every picture of the same title.
 * @param {Result} result @param {Shade[]} shades @param {Shade} shade @returns {Spec}
 */
export function colourAxis(result, shades, shade) {
  const summaries = shades
    .filter(({ title }) => title === shade.title)
    .flatMap(({ column }) =>
      ["corners", "pixels", "cloud"].flatMap((key) => result.table(key).summary(column) ?? []),
    );
  const title = { text: `${shade.title} (${shade.unit})`, side: "right" };
  return {
    colorscale: SCALE,
    showscale: summaries.length > 0,
    cmin: Math.min(...summaries.map(({ min }) => min)),
    cmax: Math.max(...summaries.map(({ max }) => max)),
    colorbar: { title, thickness: 14, outlinewidth: 0, len: 0.9 },
  };
}
