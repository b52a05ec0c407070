/** Pictures of the heats' predicted strengths. */
import { BLUE, dashOf, GREEN, GREY, INK, ORANGE, PURPLE, RED, series } from "remelt/lib/colours.js";
import { counted, fixed, shortened } from "remelt/lib/format.js";
import { axis, limit, line, points } from "remelt/lib/plot.js";
import { STRENGTHS, shown } from "remelt/views/strength/words.js";

/** @import { Spec } from "remelt/lib/plot.js" */
/** @import { Result, Table } from "remelt/lib/result.js" */
/** @import { Figure } from "remelt/lib/show.js" */

const VERDICTS = [
  { verdict: "", name: "predicted", colour: BLUE, symbol: "circle" },
  { verdict: "pass", name: "passes", colour: GREEN, symbol: "circle" },
  { verdict: "doubtful", name: "doubtful", colour: ORANGE, symbol: "diamond" },
  { verdict: "fail", name: "fails", colour: RED, symbol: "x" },
  { verdict: "chemistry", name: "fails on chemistry", colour: PURPLE, symbol: "square" },
];

/** One line for each heat, the first on top. @param {Table} heats @returns {Spec} */
export function heatAxis(heats) {
  const names = heats.texts("name");
  return {
    tickvals: [...names.keys()],
    ticktext: names.map((name) => shortened(name, 26)),
    range: [names.length - 0.4, -0.6],
    ticks: "",
    fixedrange: true,
  };
}

/** @param {Table} heats @returns {number} in pixels */
export function heightFor(heats) {
  return Math.max(190, 120 + 20 * heats.length);
}

/** Keeps the limits off the frame. @param {Table} rows @param {string} strength @returns {Spec} */
function roomForLimits(rows, strength) {
  const low = (rows.summary(`${strength}_min`)?.min ?? Number.NaN) - 8;
  const high = (rows.summary(`${strength}_max`)?.max ?? Number.NaN) + 8;
  return { autorangeoptions: { include: [low, high].filter(Number.isFinite) } };
}

/** @param {Table} heats @param {string} strength @param {boolean} judged @returns {Spec[]} */
function intervalTraces(heats, strength, judged) {
  const [value = [], low = [], high = []] = ["pred", "low", "high"].map((end) =>
    heats.numbers(`${strength}_${end}`),
  );
  const chemistry = heats.texts("chemistry");
  const verdicts = heats
    .texts("verdict")
    .map((verdict, row) => (chemistry[row] === "fails" ? "chemistry" : verdict));
  const traces = VERDICTS.flatMap(({ verdict, name, colour, symbol }) => {
    const rows = [...value.keys()].filter((row) => (judged ? verdicts[row] : "") === verdict);
    /** @param {number[]} values */
    const of = (values) => rows.map((row) => values[row] ?? Number.NaN);
    /** @param {number[]} ends */
    const gaps = (ends) => rows.map((row) => Math.abs((ends[row] ?? 0) - (value[row] ?? 0)));
    const trace = {
      ...points(of(value), rows, name, colour, { symbol, size: 10 }),
      error_x: { array: gaps(high), arrayminus: gaps(low), color: colour, width: 4 },
      customdata: rows.map((row) => [low[row], high[row]]),
      hovertemplate: "%{x:.0f} MPa (%{customdata[0]:.0f} to %{customdata[1]:.0f})<extra></extra>",
    };
    return rows.length > 0 ? [trace] : [];
  });
  const limits = Object.entries({ min: "minimum", max: "maximum" }).flatMap(([end, name]) => {
    const values = heats.numbers(`${strength}_${end}`);
    const x = values.flatMap((at) => [at, at, Number.NaN]);
    const y = values.flatMap((_, row) => [row - 0.5, row + 0.5, Number.NaN]);
    const dash = end === "min" ? "solid" : "dot";
    return values.some(Number.isFinite) ? [line(x, y, name, INK, { dash })] : [];
  });
  return [...traces, ...limits];
}

/** @param {Result} result @returns {Figure[]} */
export function intervalFigures(result) {
  const heats = result.table("weakest");
  const judged = "heats_pass" in result.facts;
  const all = result.rows.summary("Rp02_pred")?.count ?? 0;
  const order = judged ? "least likely to pass" : "weakest";
  const which = all > heats.length ? ` of the ${fixed(heats.length)} ${order}` : "";
  const verdict = judged ? " A verdict is on both strengths and the chemistry together." : "";
  return STRENGTHS.map((strength) => ({
    title: `${shown(strength)}${which}`,
    caption: `The mark is the prediction, and the bar its 90 % interval.${verdict}`,
    height: heightFor(heats),
    plot: () => ({
      traces: intervalTraces(heats, strength, judged),
      layout: {
        xaxis: axis(`${shown(strength)} (MPa)`, roomForLimits(heats, strength)),
        yaxis: heatAxis(heats),
      },
    }),
  }));
}

/** Over every row, also those that the page leaves out. @param {Table} rows @returns {Figure[]} */
export function distributionFigures(rows) {
  return STRENGTHS.flatMap((strength) => {
    const summary = rows.summary(`${strength}_pred`);
    if (!summary) return [];
    const { min, max, histogram, count } = summary;
    const width = (max - min) / histogram.length;
    const minima = rows.summary(`${strength}_min`);
    const bars = {
      type: "bar",
      x: histogram.map((_, bin) => min + (bin + 0.5) * width),
      y: histogram,
      width: width || 1,
      marker: { color: BLUE, line: { color: "white", width: 0.5 } },
      hovertemplate: "%{y} near %{x:.0f} MPa<extra></extra>",
    };
    const shapes = minima && minima.min === minima.max ? [limit("x", minima.min, "minimum")] : [];
    const layout = {
      xaxis: axis(`Predicted ${shown(strength)} (MPa)`, roomForLimits(rows, strength)),
      yaxis: axis("Count"),
    };
    return {
      title: `${shown(strength)} of all ${counted(count, "prediction")}`,
      caption: "The predictions alone; each has its own interval, so tests will spread wider.",
      plot: () => ({ traces: [bars], layout: { ...layout, shapes } }),
    };
  });
}

/** @param {Result} result @returns {Figure[]} */
export function logFigures(result) {
  const log = result.table("log");
  if (log.length === 0) return [];
  const hours = log.numbers("time_s").map((seconds) => seconds / 3600);
  const roles = result.table("probes").texts("role");
  let metals = 0;
  const traces = result
    .table("probes")
    .texts("probe")
    .map((probe, row) => {
      const name = `${shortened(probe)} (${roles[row]})`;
      const celsius = log.numbers(probe);
      if (roles[row] === "set point") return line(hours, celsius, name, INK, { dash: "dot" });
      if (roles[row] === "air") return line(hours, celsius, name, GREY, { width: 1 });
      const dash = dashOf(metals);
      return line(hours, celsius, name, series(metals++), { dash });
    });
  const layout = { xaxis: axis("Time in the log (h)"), yaxis: axis("Temperature (°C)") };
  return [
    {
      title: "The oven log",
      caption: "Strength is worked out at each probe in the metal, not from the air.",
      wide: true,
      plot: () => ({ traces, layout: { ...layout, showlegend: true } }),
    },
  ];
}
