/** The reports of calibrate and parameters. */
import { BLUE, faded, GREY, ORANGE } from "remelt/lib/colours.js";
import { counted, fixed, shortened, significant } from "remelt/lib/format.js";
import { axis, points } from "remelt/lib/plot.js";
import { parityPlot } from "remelt/views/strength/scores.js";
import { withText } from "remelt/views/strength/words.js";

/** @import { Result, Table } from "remelt/lib/result.js" */
/** @import { Figure, View } from "remelt/lib/show.js" */

/** @type {Record<string, {name: string, unit: string, type?: string}>} */
const QUANTITIES = {
  Rp02_MPa: { name: "Rp0.2", unit: "MPa" },
  Rm_MPa: { name: "Rm", unit: "MPa" },
  hardness_HV: { name: "hardness", unit: "HV" },
  number_density_m3: { name: "number density", unit: "1/m³", type: "log" },
  mean_radius_nm: { name: "mean radius", unit: "nm" },
};

const FITS = [
  { column: "held_out", name: "held out", colour: BLUE, symbol: "circle" },
  { column: "fitted", name: "fitted to all", colour: ORANGE, symbol: "diamond-open" },
  { column: "built_in", name: "built-in parameters", colour: GREY, symbol: "x-thin-open" },
];

/** @param {string} column @returns {{name: string, unit: string, type?: string}} */
function quantityOf(column) {
  return QUANTITIES[column] ?? { name: column, unit: "" };
}

/** @param {Table} fit @returns {Figure[]} */
function parityFigures(fit) {
  const fits = FITS.filter(({ column }) => fit.has(column));
  const quantities = fit.groups("quantity");
  return Object.entries(QUANTITIES).flatMap(([key, { name, unit, type }]) => {
    const tests = quantities.find(([quantity]) => quantity === key)?.[1];
    if (!tests) return [];
    return {
      title: `The fit to ${name}`,
      caption: "On the line they agree. Only held-out points tell how a new group will do.",
      choices: { label: "Show", names: fits.map((one) => one.name) },
      plot: (choice) => {
        const column = fits[choice]?.column ?? "fitted";
        const { traces, layout } = parityPlot(tests, column, `${name} (${unit})`, GREY, type);
        const marks = tests.groups("whose").map(([whose, some]) => {
          const [colour, symbol] = whose === "yours" ? [BLUE, "diamond"] : [GREY, "circle"];
          const [x, y] = [some.numbers("measured"), some.numbers(column)];
          const trace = points(x, y, whose, faded(colour, 0.7), { symbol });
          return { ...trace, text: some.texts("group") };
        });
        return { traces: [...marks, ...traces.slice(1)], layout: { ...layout, showlegend: true } };
      },
    };
  });
}

/** @param {Table} fit @param {Table} scores @returns {Figure} */
function groupsFigure(fit, scores) {
  const quantities = scores.groups("quantity");
  return {
    title: "Error in each group",
    height: Math.max(
      340,
      110 + 14 * Math.min(60, Math.max(...quantities.map(([, rows]) => rows.length))),
    ),
    caption:
      "The built-in parameters were fitted to the built-in groups, which flatters them there.",
    choices: { label: "Of", names: quantities.map(([key]) => quantityOf(key).name) },
    plot: (choice) => {
      const [key = "", rows = scores] = quantities[choice] ?? [];
      const { name, unit } = quantityOf(key);
      const groups = rows.texts("group").map((group) => shortened(group));
      const traces = FITS.filter(({ column }) => fit.has(column)).map((one) =>
        points(rows.numbers(`rmse_${one.column}`), groups, one.name, one.colour, {
          symbol: one.symbol,
          size: 9,
        }),
      );
      const xaxis = axis(`RMSE of ${name} (${unit})`, { rangemode: "tozero" });
      return { traces, layout: { xaxis, yaxis: { type: "category", autorange: "reversed" } } };
    },
  };
}

/** @param {Table} all @param {boolean} isNewFit @returns {Figure} */
function parametersFigure(all, isNewFit) {
  const distances = all.numbers("from_prior");
  const fitted = all.where((row) => Number.isFinite(distances[row]));
  /** @param {string} prefix @param {string} name @param {string} colour @param {string} symbol */
  const trace = (prefix, name, colour, symbol) => ({
    ...points(fitted.numbers(`${prefix}from_prior`), fitted.texts("parameter"), name, colour, {
      symbol,
      size: 8,
    }),
    text: fitted.numbers(`${prefix}value`).map((value) => `value ${significant(value, 4)}`),
  });
  const traces = isNewFit
    ? [trace("built_in_", "built in", GREY, "circle-open"), trace("", "this fit", BLUE, "diamond")]
    : [trace("", "built in", BLUE, "circle")];
  const expected = { type: "rect", x0: -2, x1: 2, yref: "paper", y0: 0, y1: 1, layer: "below" };
  const layout = {
    xaxis: axis("Distance from the prior's median (standard deviations)", { zeroline: true }),
    yaxis: { type: "category", range: [fitted.length - 0.4, -0.6], dtick: 1 },
    shapes: [{ ...expected, fillcolor: faded(BLUE, 0.08), line: { width: 0 } }],
  };
  return {
    title: "The fitted parameters against their priors",
    caption: "Outside the shade, the data pulled a value further than was believed likely.",
    wide: true,
    height: 110 + 18 * fitted.length,
    plot: () => ({ traces, layout }),
  };
}

/** @param {Result} result @returns {View} */
export function calibrateView(result) {
  const yours = withText(result.rows, "group", "yours");
  const scores = yours.length > 0 ? yours : withText(result.rows, "group", "all");
  const whose = yours.length > 0 ? "your" : "the built-in";
  const held = scores.numbers("rmse_held_out");
  const before = scores.numbers("rmse_built_in");
  const isHeldOut = held.every(Number.isFinite);
  const column = isHeldOut ? "rmse_held_out" : "rmse_fitted";
  const { name, unit } = quantityOf(scores.texts("quantity")[0] ?? "");
  const error = `${name} by ${significant(scores.number(column))} ${unit} (RMSE)`;
  const against = `against ${significant(before[0])} with the built-in parameters`;
  const helps = yours.length > 0 && held.every((rmse, row) => rmse < (before[row] ?? 0));
  const fit = result.table("fit");
  const caveat = isHeldOut
    ? yours.length > 0 && !helps && "The fit is not better on every quantity."
    : "No group was held out, so a new one will do worse: set --folds to learn by how much.";
  const known = yours.length === 0 && "Every measurement in the file is already built in.";
  return {
    title: "Fitted physics",
    answer: `On ${whose} ${isHeldOut ? "held-out groups" : "tests"}, the fit misses ${error}, ${against}.`,
    detail: [known, caveat].filter(Boolean).join(" "),
    verdict: helps ? "good" : "doubtful",
    tiles: scores.texts("quantity").map((key, row) => ({
      label: `RMSE of ${quantityOf(key).name}, ${isHeldOut ? "held out" : "as fitted"}`,
      value: significant(scores.number(column, row)),
      unit: quantityOf(key).unit,
      hint: `built in ${significant(before[row])}; ${counted(scores.number("n", row), "test")}`,
    })),
    figures: [
      ...parityFigures(fit),
      groupsFigure(fit, result.rows),
      parametersFigure(result.table("parameters"), true),
    ],
  };
}

/** @param {Result} result @returns {View} */
export function parametersView(result) {
  const all = result.table("parameters");
  const fitted = fixed(all.summary("from_prior")?.count);
  return {
    title: "Built-in physics",
    answer: `The physics has ${counted(all.length, "parameter")}, of which ${fitted} are fitted.`,
    detail:
      "The file gives each one's unit, range, meaning and source. Fitted values are correlated, effective constants, not material properties.",
    figures: [parametersFigure(all, false)],
  };
}
