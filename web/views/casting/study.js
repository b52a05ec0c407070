/** The view of `study sdas`: the paper's figures, under its numbers. */
import { BLUE, DASHES, GREEN, INK, ORANGE, series } from "remelt/lib/colours.js";
import { fixed } from "remelt/lib/format.js";
import { axis, band, line, points } from "remelt/lib/plot.js";
import { learningFigures } from "remelt/views/casting/study_learning.js";

/** @import { Spec } from "remelt/lib/plot.js" */
/** @import { Result, Table } from "remelt/lib/result.js" */
/** @import { Figure, View } from "remelt/lib/show.js" */

/** @param {Table} table @param {string[]} columns the group, x and y @returns {Spec[]} */
function linesBy(table, [group = "", x = "", y = ""], unit = "") {
  return table
    .groups(group)
    .map(([name, rows], i) =>
      line(rows.numbers(x), rows.numbers(y), `${name}${unit}`, series(i), { dash: DASHES[i] }),
    );
}

/** @param {Table} curves @returns {Figure[]} */
function freezingFigures(curves) {
  if (curves.length === 0) return [];
  /** @param {string} column @param {string} title */
  const against = (column, title) => () => ({
    traces: linesBy(curves, ["diameter_mm", "time_s", column], " mm"),
    layout: { xaxis: axis("Time (s)"), yaxis: axis(title) },
  });
  return [
    {
      title: "Figure 4: cooling curves",
      caption: "Simulated, on the axis of each cylinder. The flat stretch is the eutectic.",
      plot: against("T_C", "Temperature (°C)"),
    },
    {
      title: "Figure 5: solid fraction",
      caption: "Simulated, at the same places: the thicker the step, the slower it freezes.",
      plot: against("solid_fraction", "Solid fraction (0 to 1)"),
    },
  ];
}

/** @param {Table} table @returns {Figure} */
function baselineFigure(table) {
  const curve = line(table.numbers("rate_48K_K_s"), table.numbers("baseline_um"), "baseline", BLUE);
  const text = table.numbers("diameter_mm").map((diameter) => `${diameter} mm`);
  const labels = { mode: "lines+markers+text", text, textposition: "top right", cliponaxis: false };
  return {
    title: "Figure 6: the baseline",
    caption: "Simulated, and blind to chemistry. The paper's rates run from 4.1 to 20.9 K/s.",
    plot: () => ({
      traces: [{ ...curve, ...labels }],
      layout: {
        xaxis: axis("Cooling rate, as 48 K over the freezing time (K/s)"),
        yaxis: axis("SDAS (µm)"),
        margin: { r: 40, t: 24 },
      },
    }),
  };
}

/** @param {Table} table @returns {Figure} */
function titaniumFigure(table) {
  const ti = table.numbers("Ti");
  const [baseline, formula] = [table.numbers("baseline_um"), table.numbers("equation_4_um")];
  return {
    title: "Figure 7: titanium, at 12 mm",
    caption:
      "Simulated. The shading is the paper's “solute sensitivity gap”. remelt's default law stays " +
      "on the baseline, as Ti beyond 0.10 wt% refines no further.",
    plot: () => ({
      traces: [
        band(ti, formula, baseline, BLUE),
        line(ti, baseline, "baseline", INK, { dash: "dash" }),
        line(ti, formula, "Equation 4", BLUE),
        points(ti, table.numbers("surrogate_um"), "trees", ORANGE),
        points(ti, table.numbers("default_law_um"), "default law", GREEN, { symbol: "diamond" }),
      ],
      layout: { xaxis: axis("Ti (wt%)"), yaxis: axis("SDAS (µm)") },
    }),
  };
}

/** @param {Table} table @returns {Figure} */
function sweepFigure(table) {
  const columns = ["surrogate_percent", "equation_4_percent"];
  return {
    title: "Figure 10: each element",
    caption: "Simulated. One element crosses its range, and the others stay in the middle.",
    choices: { label: "By", names: ["the trees", "Equation 4"] },
    plot: (choice) => ({
      traces: linesBy(table, ["element", "place_in_range", columns[choice] ?? ""]),
      layout: {
        xaxis: axis("Place in the element's range (0 to 1)"),
        yaxis: axis("SDAS against the baseline (%)"),
      },
    }),
  };
}

/** @param {Table} table @returns {Figure} */
function varianceFigure(table) {
  const y = table.numbers("of_sdas_percent");
  const bars = { type: "bar", x: table.texts("element"), y, text: y.map((one) => fixed(one, 2)) };
  return {
    title: "Section 4.2: the chemical variance",
    caption: "Simulated, each element varied alone. The paper gives Ti over 97 %.",
    plot: () => ({
      traces: [bars],
      layout: { xaxis: axis("Element"), yaxis: axis("Share of the variance of SDAS (%)") },
    }),
  };
}

/** @param {Result} result @returns {View} */
export function studyView(result) {
  /** @param {string} column @param {number} decimals */
  const score = (column, decimals = 2) => fixed(result.rows.number(column), decimals);
  const variant = `${result.rows.texts("residual")[0]} residual, ${result.rows.texts("training")[0]} training`;
  const solved =
    result.text("rates") === "paper"
      ? "Figures 4 and 5 need a solve: leave out --paper-rates."
      : "The report of cast on examples/stepped_cylinders.toml shows the casting in 3D.";
  return {
    title: "The SDAS paper, repeated",
    answer: `On simulated data, trees learn the paper's formula to ${score("mae_um")} µm, where the added noise alone gives ${score("drawn_noise_um")} µm.`,
    detail: `This says nothing of real metal. The scores are on held-out points (${variant}). ${solved}`,
    tiles: [
      {
        label: "R² of the residual",
        value: score("r2_residual"),
        hint: `paper: ${score("paper_r2")}`,
      },
      {
        label: "Mean error",
        value: score("mae_um"),
        unit: "µm",
        hint: `paper: ${score("paper_mae_um")} µm`,
      },
      { label: "Without test noise", value: score("noiseless_mae_um", 3), unit: "µm" },
    ],
    figures: [
      ...freezingFigures(result.table("figures_4_5")),
      baselineFigure(result.table("figure_6")),
      titaniumFigure(result.table("figure_7")),
      ...learningFigures(result),
      sweepFigure(result.table("figure_10")),
      varianceFigure(result.table("variance")),
    ],
  };
}
