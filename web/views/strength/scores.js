/** Pictures of predictions against measurements. */
import { faded, GREY } from "remelt/lib/colours.js";
import { fixed } from "remelt/lib/format.js";
import { axis, line, points } from "remelt/lib/plot.js";
import { METHOD_NAMES, shown, styleOf, withText } from "remelt/views/strength/words.js";

/** @import { Plot, Spec } from "remelt/lib/plot.js" */
/** @import { Result, Table } from "remelt/lib/result.js" */
/** @import { Figure } from "remelt/lib/show.js" */

/**
 * @param {Table} tests with group and measured @param {string} column of the predictions
 * @param {string} quantity with its unit @param {string} colour
 * @returns {Plot}
 */
export function parityPlot(tests, column, quantity, colour, type = "linear") {
  const [measured, predicted] = [tests.numbers("measured"), tests.numbers(column)];
  const all = [...measured, ...predicted].filter(Number.isFinite);
  const ends = [Math.min(...all), Math.max(...all)];
  const crowded = tests.length > 300;
  const style = { size: crowded ? 4 : 8, color: faded(colour, crowded ? 0.45 : 0.8) };
  const traces = [
    { ...points(measured, predicted, "", colour, style), text: tests.texts("group") },
    {
      ...line(ends, ends, "", GREY, { width: 1, dash: "dash" }),
      hoverinfo: "skip",
      showlegend: false,
    },
  ];
  const scale = type === "log" ? { type, dtick: "D2" } : {};
  const xaxis = axis(`Measured ${quantity}`, scale);
  const yaxis = axis(`Predicted ${quantity}`, scale);
  return { traces, layout: { xaxis, yaxis, showlegend: false } };
}

/** @param {number[]} x @param {number[]} y @param {string} method @returns {Spec} */
export function methodTrace(x, y, method, name = method) {
  const { colour, dash, symbol } = styleOf(method);
  return { ...line(x, y, name, colour, { dash }), mode: "lines+markers", marker: { symbol } };
}

/** @param {Table} tests @returns {string} */
function sampleOf(tests) {
  const all = tests.number("out_of");
  return all > tests.length ? ` ${fixed(tests.length)} of ${fixed(all)} are drawn.` : "";
}

/** @param {Result} result @param {string} unit @returns {Figure[]} */
export function parityFigures(result, unit) {
  const chosen = result.text("default_method");
  const methods = [chosen, ...METHOD_NAMES.filter((method) => method !== chosen)];
  const caption = "Each test, as predicted with its whole group left out. On the line they agree.";
  return result
    .table("parity")
    .groups("quantity")
    .map(([quantity, tests]) => ({
      title: `${shown(quantity)} on held-out groups`,
      caption: `${caption}${sampleOf(tests)}`,
      choices: { label: "Method", names: methods },
      plot: (choice) => {
        const method = methods[choice] ?? chosen;
        return parityPlot(tests, method, `${shown(quantity)} (${unit})`, styleOf(method).colour);
      },
    }));
}

/** @param {Result} result @param {string} unit @returns {Figure[]} */
export function learningFigures(result, unit) {
  return result
    .table("learning")
    .groups("quantity")
    .map(([quantity, curve]) => {
      const sizes = curve.numbers("tests");
      const traces = METHOD_NAMES.map((method) =>
        methodTrace(sizes, curve.numbers(method), method),
      );
      const ticks = { type: "log", tickvals: sizes, tickformat: ".0f" };
      const yaxis = axis(`RMSE of ${shown(quantity)} (${unit})`, { rangemode: "tozero" });
      return {
        title: "Learning curves",
        caption:
          "The error on held-out groups as more groups are learned. If it still falls, more will help.",
        plot: () => ({ traces, layout: { xaxis: axis("Tests learned from", ticks), yaxis } }),
      };
    });
}

/**
 * @param {Table} scores @param {string} by the column that names the quantity
 * @param {string} column of the errors @param {string} unit
 * @returns {Figure}
 */
export function errorFigure(scores, by, column, unit) {
  const names = [...new Set(scores.texts(by))];
  return {
    title: "Error of each method",
    caption:
      "Shorter is better. “default” chooses its method anew in each fold, so it is the one to expect.",
    choices: { label: "Of", names: names.map(shown) },
    plot: (choice) => {
      const rows = withText(scores, by, names[choice] ?? "");
      const methods = rows.texts("method");
      const bars = {
        type: "bar",
        orientation: "h",
        x: rows.numbers(column),
        y: methods.map((method) => method.replace("_", " ")),
        marker: { color: methods.map((method) => styleOf(method).colour) },
        texttemplate: "%{x:.1f}",
        hoverinfo: "skip",
      };
      const xaxis = axis(`RMSE of ${shown(names[choice] ?? "")} (${unit})`);
      return { traces: [bars], layout: { xaxis, yaxis: { autorange: "reversed" } } };
    },
  };
}
