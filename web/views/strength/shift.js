/** The report of the shift study, with the hybrid paper's Figures 3 to 5. */
import { BLUE, faded, GREEN, GREY, INK, RED } from "remelt/lib/colours.js";
import { fixed } from "remelt/lib/format.js";
import { axis, limit, line, points } from "remelt/lib/plot.js";
import { methodTrace } from "remelt/views/strength/scores.js";
import { weightPanels } from "remelt/views/strength/shift_map.js";
import { METHOD_NAMES, shown, withText } from "remelt/views/strength/words.js";

/** @import { Spec } from "remelt/lib/plot.js" */
/** @import { Result, Table } from "remelt/lib/result.js" */
/** @import { Figure, View } from "remelt/lib/show.js" */

const FAMILIES = [
  { key: "all", name: "all alloys", colour: INK, dash: "solid" },
  { key: "6060", name: "6060", colour: RED, dash: "dash" },
  { key: "other", name: "other alloys", colour: BLUE, dash: "dot" },
];

/** @type {Record<string, string>} */
const CHANGES = {
  g_equals_1: "g = 1",
  best_of_grid: "best of the grid",
  trees_not_retrained: "trees not retrained",
  printed_algorithm: "as printed",
};

/** @param {Table} errors @param {string} method @returns {[number[], number[]]} */
function curveOf(errors, method) {
  const rows = withText(errors, "method", method);
  return [rows.numbers("N"), rows.numbers("rmse_MPa")];
}

/** @param {Table} tests @param {string} strength @returns {Spec[]} */
function orderTraces(tests, strength) {
  return FAMILIES.slice(1).map(({ key, name, colour }) => {
    const some = withText(tests, "alloys", key);
    const style = { size: key === "6060" ? 5 : 4, symbol: key === "6060" ? "x" : "circle" };
    const y = some.numbers(`${strength}_MPa`);
    return {
      ...points(some.numbers("N"), y, name, faded(colour, 0.6), style),
      text: some.texts("test"),
    };
  });
}

/** @param {Table} weights @returns {Spec[]} */
function weightTraces(weights) {
  const traces = FAMILIES.map(({ key, name, colour, dash }) => {
    const some = withText(weights, "alloys", key);
    return line(some.numbers("N"), some.numbers("weight"), name, colour, { dash });
  });
  const all = withText(weights, "alloys", "all");
  const printed = line(all.numbers("N"), all.numbers("weight_printed"), "all, as printed", GREY, {
    width: 1,
  });
  return [...traces, printed];
}

/** @param {Result} result @param {string} label of the data @returns {Figure[]} */
function sequenceFigures(result, label) {
  const splits = result.table("splits");
  const names = splits.texts("split");
  const strength = result.text("figures_of");
  const rmse = axis(`Test RMSE of ${shown(strength)} (MPa)`, { rangemode: "tozero" });
  /**
   * @param {string} key of the table @param {string} title @param {string} caption
   * @param {Spec} yaxis @param {(rows: Table, split: string) => Spec[]} tracesOf
   * @returns {Figure}
   */
  const figure = (key, title, caption, yaxis, tracesOf) => ({
    title: title + label,
    caption,
    choices: { label: "Split by", names },
    plot: (choice) => {
      const split = names[choice] ?? "";
      const shapes = [limit("x", splits.number("6060_enters_after", choice), "6060 enters")];
      const traces = tracesOf(withText(result.table(key), "split", split), split);
      return { traces, layout: { xaxis: axis("Training tests, N"), yaxis, shapes } };
    },
  });
  /** @param {Table} rows @param {string} family */
  const methods = (rows, family, some = METHOD_NAMES) =>
    some.map((method) => methodTrace(...curveOf(withText(rows, "alloys", family), method), method));
  /** @param {string} title @param {string} caption @param {string[]} changes */
  const changed = (title, caption, changes) =>
    figure("figure_5", title, caption, rmse, (rows, split) => {
      const all = withText(rows, "alloys", "all");
      const ablations = withText(result.table("ablations"), "split", split);
      const others = changes.map((change, index) => {
        const c = withText(ablations, "method", change).number("c");
        const name = Number.isFinite(c) ? `static c = ${fixed(c, 2)}` : (CHANGES[change] ?? change);
        const dash = ["solid", "dash", "dot"][index];
        return line(...curveOf(all, change), name, [INK, RED, BLUE][index] ?? GREEN, { dash });
      });
      const parts = withText(result.table("figure_4b"), "split", split);
      const beside = changes.length > 1 ? [] : methods(parts, "all", ["physics", "xgboost"]);
      return [...beside, ...methods(rows, "all", ["blend"]), ...others];
    });
  return [
    figure(
      "figure_4a",
      "Figure 4a: the tests in order",
      "Each mark is one test. The 6060 alloys are held back until the line.",
      axis(`Measured ${shown(strength)} (MPa)`),
      (rows) => orderTraces(rows, strength),
    ),
    ...FAMILIES.map(({ key, name }) =>
      figure(
        "figure_4b",
        `Figure 4b: ${name}`,
        "The error on a test set that stays the same. Lower is better.",
        rmse,
        (rows) => methods(rows, key),
      ),
    ),
    figure(
      "figure_4c",
      "Figure 4c: mean weight",
      "How far the blend trusts the trees on the test set.",
      axis("Mean weight c", { range: [-0.02, 1.02] }),
      weightTraces,
    ),
    changed("Figure 5a: a static weight", "The static c is chosen on the validation set.", [
      "static_weight",
    ]),
    changed("Figure 5b: no size factor", "With g = 1, few tests are trusted as much as many.", [
      "g_equals_1",
    ]),
    changed("Further changes to the blend", "These are not among the paper's figures.", [
      "best_of_grid",
      "trees_not_retrained",
      "printed_algorithm",
    ]),
  ];
}

/** @param {Result} result @returns {View} */
export function shiftView(result) {
  const isSimulated = result.text("data") === "simulated";
  const label = isSimulated ? " (simulated)" : "";
  const strength = result.text("figures_of");
  /** @param {string} method */
  const mean = (method, split = "") => result.number(`${strength}_mean_rmse_${method}${split}`);
  const [physics, trees, blend, calibrated] = METHOD_NAMES.map((method) => fixed(mean(method), 1));
  const lead = `On ${isSimulated ? "a simulated plant" : "these tests"}, the paper's blend misses ${shown(strength)} by ${blend} MPa`;
  return {
    title: "The shift study",
    answer: `${lead}, against ${physics} for the physics, ${trees} for the trees and ${calibrated} for the calibrated method.`,
    detail: [
      "Each is the mean test RMSE over the four training sizes of Table 3, split by rows as in the paper, which flatters every learner.",
      isSimulated
        ? "Simulated data show how the methods learn, not their accuracy on real metal."
        : "",
    ].join(" "),
    tiles: METHOD_NAMES.map((method) => {
      const unseen = mean(method, "_by_alloy");
      const hint = Number.isFinite(unseen) ? `${fixed(unseen, 1)} on unseen alloys` : "";
      return { label: method, value: fixed(mean(method), 1), unit: "MPa", hint };
    }),
    figures: [weightPanels(result, label), ...sequenceFigures(result, label)],
  };
}
