/** The ageing curve of one heat. The table's first row is the chosen hold; the rest is the curve. */
import { BLUE, GREEN, INK, ORANGE } from "remelt/lib/colours.js";
import { chance, fixed, significant } from "remelt/lib/format.js";
import { axis, band, limit, line, points } from "remelt/lib/plot.js";

/** @import { Plot } from "remelt/lib/plot.js" */
/** @import { Table } from "remelt/lib/result.js" */
/** @import { View } from "remelt/lib/show.js" */

const STRENGTHS = [
  { key: "Rp02", label: "Rp0.2", colour: BLUE, dash: "solid" },
  { key: "Rm", label: "Rm", colour: ORANGE, dash: "dashdot" },
];
const TICKS = [0.01, 0.1, 0.2, 0.5, 1, 2, 5, 10, 20, 50, 100, 1000, 10000];
/** @type {Record<string, View["verdict"]>} */
const VERDICTS = { pass: "good", doubtful: "doubtful", fail: "bad" };

/** @param {Table} rows @param {string} name @returns {number} */
function chosen(rows, name) {
  return rows.numbers(name)[0] ?? Number.NaN;
}

/** @param {Table} rows @param {string} spec @returns {View} */
export function whatIfAnswer(rows, spec) {
  const tiles = STRENGTHS.map(({ key, label }) => {
    const [mean, low, high] = ["pred", "low", "high"].map((end) => chosen(rows, `${key}_${end}`));
    const hint = `90 % interval ${fixed(low)} to ${fixed(high)}`;
    return { label, value: fixed(mean), unit: "MPa", hint };
  });
  const after = `After ${significant(chosen(rows, "ageing_h"))} h at ${significant(chosen(rows, "ageing_C"), 4)} °C`;
  const view = { title: "What if", tiles, figures: [] };
  if (!rows.has("p_pass"))
    return { ...view, answer: `${after}, Rp0.2 is about ${tiles[0]?.value} MPa.` };
  const verdict = rows.texts("verdict")[0] ?? "";
  const odds = chance(chosen(rows, "p_pass"));
  const answer =
    rows.texts("chemistry")[0] === "fails"
      ? `The chemistry is outside ${spec}.`
      : `${after}: ${odds} chance to meet ${spec || "your minima"}.`;
  const judged = { label: "Verdict", value: verdict, hint: "a pass takes 95 %" };
  return { ...view, answer, verdict: VERDICTS[verdict], tiles: [...tiles, judged] };
}

/** The axes hold still while a slider moves. @param {Table} rows @returns {Plot} */
export function whatIfPlot(rows) {
  const curve = rows.where((row) => row > 0);
  const hours = curve.numbers("ageing_h");
  const hold = chosen(rows, "ageing_h");
  /** @param {string} name @param {string} colour */
  const mark = (name, colour) => ({
    ...points([hold], [chosen(rows, name)], "chosen hold", colour, {
      size: 11,
      line: { color: INK, width: 1.5 },
    }),
    showlegend: false,
  });
  const traces = STRENGTHS.map(({ key, colour }) =>
    band(hours, curve.numbers(`${key}_low`), curve.numbers(`${key}_high`), colour),
  );
  for (const { key, label, colour, dash } of STRENGTHS) {
    traces.push(line(hours, curve.numbers(`${key}_pred`), label, colour, { dash, width: 2.5 }));
    traces.push(mark(`${key}_pred`, colour));
  }
  const shapes = STRENGTHS.filter(({ key }) => rows.has(`${key}_min`)).map(({ key, label }) => {
    const least = chosen(rows, `${key}_min`);
    const shape = limit("y", least, `least ${label} ${fixed(least)}`);
    return {
      ...shape,
      label: { .../** @type {object} */ (shape.label), textposition: "middle", yanchor: "top" },
    };
  });
  const isJudged = rows.has("p_pass");
  if (isJudged) {
    const odds = line(hours, curve.numbers("p_pass"), "pass chance", GREEN, { width: 2.5 });
    traces.push(
      { ...odds, yaxis: "y2", showlegend: false },
      { ...mark("p_pass", GREEN), yaxis: "y2" },
    );
  }
  const top = 100 * Math.ceil(Math.max(rows.summary("Rm_high")?.max ?? 0, 301) / 100);
  const still = { fixedrange: true, automargin: false };
  const span = [Math.min(...hours), Math.max(...hours)].map(Math.log10);
  const layout = {
    margin: { l: 72, r: 28, t: 32, b: 48 },
    shapes,
    xaxis: axis("Hold at temperature (h)", {
      ...still,
      type: "log",
      range: span,
      tickvals: TICKS,
      anchor: isJudged ? "y2" : "y",
    }),
    yaxis: axis("Strength (MPa)", { ...still, range: [0, top], domain: [isJudged ? 0.3 : 0, 1] }),
    yaxis2: axis("Pass chance", {
      ...still,
      range: [-0.05, 1.08],
      domain: [0, 0.24],
      tickformat: ".0%",
      dtick: 0.5,
    }),
  };
  return { traces, layout };
}
