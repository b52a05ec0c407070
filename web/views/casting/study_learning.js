/** The SDAS paper's Figures 8 and 9, for each residual and training. */
import { BLUE, GREY } from "remelt/lib/colours.js";
import { fixed } from "remelt/lib/format.js";
import { axis, line, points } from "remelt/lib/plot.js";

/** @import { Plot } from "remelt/lib/plot.js" */
/** @import { Result, Table } from "remelt/lib/result.js" */
/** @import { Figure } from "remelt/lib/show.js" */

const FEATURES = { solidification_s: "time", Q_K: "Q", Si: "Si", Fe: "Fe", Mg: "Mg", Ti: "Ti" };

/** @param {Table} table @returns {string[]} */
function variantsOf(table) {
  const trainings = table.texts("training");
  return table.texts("residual").map((residual, row) => `${residual}, ${trainings[row]}`);
}

/** @param {Table} rows @returns {Plot} */
function parity(rows) {
  const truth = rows.numbers("noisy_truth_um");
  const ends = [Math.min(...truth), Math.max(...truth)];
  const dots = points(truth, rows.numbers("predicted_um"), "", BLUE, { size: 4, opacity: 0.45 });
  return {
    traces: [dots, line(ends, ends, "", GREY, { dash: "dash" })],
    layout: {
      xaxis: axis("Equation 4 with noise (µm)"),
      yaxis: axis("Predicted SDAS (µm)"),
      showlegend: false,
    },
  };
}

/** @param {Table} rows @returns {Plot} */
function errors(rows) {
  return {
    traces: [{ type: "bar", x: rows.numbers("error_um"), y: rows.numbers("count") }],
    layout: { xaxis: axis("Prediction less noisy truth (µm)"), yaxis: axis("Test points") },
  };
}

/** @param {Table} rows @returns {Plot} */
function importances(rows) {
  const y = Object.keys(FEATURES).map((name) => 100 * rows.number(name));
  return {
    traces: [{ type: "bar", x: Object.values(FEATURES), y, text: y.map((one) => fixed(one, 1)) }],
    layout: { xaxis: axis("Input"), yaxis: axis("Share of the trees' gain (%)") },
  };
}

/** @param {Result} result @returns {Figure[]} */
export function learningFigures(result) {
  const names = variantsOf(result.rows);
  /** @param {string} key @param {(rows: Table) => Plot} plotOf */
  const forEachVariant = (key, plotOf) => {
    const table = result.table(key);
    const variants = variantsOf(table);
    /** @param {number} choice */
    const plot = (choice) => plotOf(table.where((row) => variants[row] === names[choice]));
    return { choices: { label: "Trees", names }, plot };
  };
  return [
    {
      title: "Figure 8: parity",
      caption: "Simulated held-out points of ten splits. A perfect one lies on the dashed line.",
      ...forEachVariant("figure_8", parity),
    },
    {
      title: "Figure 9a: errors",
      caption: "Simulated. Most of this spread is the noise that was added to the test points.",
      ...forEachVariant("figure_9a", errors),
    },
    {
      title: "Figure 9b: importances",
      caption: "Simulated. The paper gives time 51 % and Q 46 %. Q is nearly a function of Ti.",
      ...forEachVariant("figure_9b", importances),
    },
  ];
}
