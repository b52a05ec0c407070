/** The ageing curve of one heat. The table's first row is the chosen hold; the rest is the curve. */
import { BLUE, GREEN, ORANGE } from "remelt/lib/colours.js";
import { chance, fixed, significant } from "remelt/lib/format.js";
import { evenly } from "remelt/workbench/slider.js";

/** @import { Chart } from "remelt/workbench/live_chart.js" */
/** @import { Table } from "remelt/lib/result.js" */
/** @import { View } from "remelt/lib/show.js" */

const STRENGTHS = [
  { key: "Rp02", label: "Rp0.2", colour: BLUE },
  { key: "Rm", label: "Rm", colour: ORANGE, dashes: "10 3 3 3" },
];
/** @type {Record<string, View["verdict"]>} */
const VERDICTS = { pass: "good", doubtful: "doubtful", fail: "bad" };

/** @param {Table} rows @param {string} spec @returns {View} */
export function whatIfAnswer(rows, spec) {
  const tiles = STRENGTHS.map(({ key, label }) => {
    const [mean, low, high] = ["pred", "low", "high"].map((end) => rows.number(`${key}_${end}`));
    const hint = `90 % interval ${fixed(low)} to ${fixed(high)}`;
    return { label, value: fixed(mean), unit: "MPa", hint };
  });
  const after = `After ${significant(rows.number("ageing_h"))} h at ${significant(rows.number("ageing_C"), 4)} °C`;
  const view = { title: "What if", tiles, figures: [] };
  if (!rows.has("p_pass"))
    return { ...view, answer: `${after}, Rp0.2 is about ${tiles[0]?.value} MPa.` };
  const verdict = rows.texts("verdict")[0] ?? "";
  const odds = chance(rows.number("p_pass"));
  const answer =
    rows.texts("chemistry")[0] === "fails"
      ? `The chemistry is outside ${spec}.`
      : `${after}: ${odds} chance to meet ${spec || "your minima"}.`;
  const judged = { label: "Verdict", value: verdict, hint: "a pass takes 95 %" };
  return { ...view, answer, verdict: VERDICTS[verdict], tiles: [...tiles, judged] };
}

/** The axes hold still while a slider moves. @param {Table} rows @returns {Chart} */
export function whatIfChart(rows) {
  /** @param {string} name */
  const along = (name) => rows.numbers(name).slice(1);
  const curves = STRENGTHS.map(({ key, label, ...style }) => ({
    name: label,
    values: along(`${key}_pred`),
    band: { low: along(`${key}_low`), high: along(`${key}_high`) },
    ...style,
  }));
  const limits = STRENGTHS.filter(({ key }) => rows.has(`${key}_min`)).map(({ key, label }) => {
    const value = rows.number(`${key}_min`);
    return { value, text: `least ${label} ${fixed(value)}` };
  });
  const highest = Math.max(rows.summary("Rm_high")?.max ?? 0, ...limits.map(({ value }) => value));
  const ticks = evenly(0, Math.max(100 * Math.ceil(highest / 100), 400), 100);
  const isJudged = rows.has("p_pass");
  /** @type {Chart["panels"]} */
  const panels = [{ title: "Strength (MPa)", ticks, share: isJudged ? 0.7 : 1, curves, limits }];
  if (isJudged) {
    const odds = { name: "", colour: GREEN, values: along("p_pass").map((share) => 100 * share) };
    panels.push({
      title: "Pass chance (%)",
      ticks: [0, 50, 100],
      share: 0.3,
      curves: [odds],
      limits: [],
    });
  }
  const marked = rows.number("ageing_h");
  return { title: "Hold at temperature (h)", hours: along("ageing_h"), marked, panels };
}
