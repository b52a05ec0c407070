/** The view of `sdas`, on a table, a cooling curve or a field. */
import { BLUE } from "remelt/lib/colours.js";
import { counted, fixed, significant } from "remelt/lib/format.js";
import { axis, line } from "remelt/lib/plot.js";
import { sliceFigures } from "remelt/views/casting/slices.js";
import { solidFigures } from "remelt/views/casting/solid.js";
import { namesOf, spacingFigures } from "remelt/views/casting/spacings.js";
import { freezingRange, spacingText } from "remelt/views/casting/words.js";

/** @import { Result } from "remelt/lib/result.js" */
/** @import { Figure, View } from "remelt/lib/show.js" */

/** @param {Result} result @param {string} melt the coarsest @returns {Figure[]} */
function curveFigures(result, melt) {
  const curve = result.table("measured");
  if (curve.length === 0) return [];
  const levels = result.table("levels");
  const time = significant(result.table("spacings").number("solidification_s"));
  const plot = () => ({
    traces: [line(curve.numbers("time_s"), curve.numbers("T_C"), curve.title, BLUE)],
    layout: {
      xaxis: axis("Time (s)"),
      yaxis: axis("Temperature (°C)"),
      shapes: freezingRange(levels),
    },
  });
  const caption = levels.length > 0 ? `The lines are those of ${melt}: it froze in ${time} s.` : "";
  return [{ title: "The cooling curve", caption, plot }];
}

/** @param {Result} result @param {string[]} melts the coarsest first @returns {Figure[]} */
function fieldFigures(result, melts) {
  const shades = melts
    .map((name, index) => ({ column: `sdas_${index + 1}`, name, title: "SDAS", unit: "µm" }))
    .filter(({ column }) => ["corners", "cloud"].some((key) => result.table(key).has(column)));
  return [...solidFigures(result, shades, []), ...sliceFigures(result, shades, [])];
}

/** Never rounds a small share to 0, or a large one to 100. @param {number} share */
function percent(share) {
  if (share > 0.999 && share < 1) return "over 99.9";
  return significant(100 * share);
}

/**
 * The worst share of any melt, from all rows.
 * @param {Result} result @returns {Pick<View, "answer" | "verdict">}
 */
function againstLimit(result) {
  const [low = 0, likely = 0, high = 0] = ["_low", "", "_high"].map(
    (end) => result.rows.summary(`share_above${end}`)?.max,
  );
  const limit = `${significant(result.number("limit_um"), 4)} µm`;
  const isOne = result.rows.summary("sdas_um")?.count === 1;
  const judged = result.failedRows > 0 ? " that has a result" : "";
  const whose = result.rows.total === 1 ? "" : ` with every melt${judged}`;
  if (high === 0) {
    return {
      answer: `The SDAS stays within ${limit} throughout${whose}, even at the top of its 90 % interval.`,
      verdict: "good",
    };
  }
  const share = `${percent(likely)} % of the metal is coarser than ${limit}`;
  return {
    answer: isOne
      ? `${share} (90 % interval ${percent(low)} to ${percent(high)} %).`
      : `With the worst melt, ${share}; the melts' 90 % intervals reach ${percent(high)} %.`,
    verdict: likely > 0 ? "bad" : "doubtful",
  };
}

/** @param {Result} result @returns {View} */
export function sdasView(result) {
  const title = "Dendrite arm spacing";
  const spacings = result.table("spacings");
  const melts = namesOf(spacings);
  const [coarsest = ""] = melts;
  const all = result.rows.summary("sdas_um");
  if (!all) {
    const figures = curveFigures(result, coarsest);
    return { title, answer: "No melt has a result.", verdict: "bad", figures };
  }
  const isField = "weighted_by" in result.facts;
  const what = isField ? "mean SDAS" : "SDAS";
  const spacing = spacingText(spacings, 0);
  const sentence =
    all.count === 1
      ? `The ${what} is ${spacing}.`
      : `The ${what} runs from ${fixed(all.min, 1)} µm up to ${spacing}, which is that of ${coarsest}.`;
  const hasLimit = Number.isFinite(result.number("limit_um"));
  const greatest = fixed(result.rows.summary("sdas_max_um")?.max, 1);
  const detail = [
    hasLimit && sentence,
    isField && `The coarsest place has ${greatest} µm.`,
    isField && `Means and shares are by ${result.text("weighted_by")}.`,
    `Predicted for ${counted(all.count, isField ? "melt" : "row")} by the law “${result.text("law")}”;`,
    "the interval takes a stated freezing time as exact.",
  ];
  return {
    title,
    ...(hasLimit ? againstLimit(result) : { answer: sentence }),
    detail: detail.filter(Boolean).join(" "),
    figures: [
      ...spacingFigures(result),
      ...curveFigures(result, coarsest),
      ...fieldFigures(result, melts),
    ],
  };
}
