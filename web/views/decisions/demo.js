/** A tour of the main jobs on the shipped examples. */
import { BLUE, faded, INK } from "remelt/lib/colours.js";
import { fixed, significant } from "remelt/lib/format.js";
import { axis, line, points } from "remelt/lib/plot.js";
import { solidFigures } from "remelt/views/casting/solid.js";
import { originsPlot } from "remelt/views/decisions/charge_lots.js";
import { eachRow, percent } from "remelt/views/decisions/parts.js";
import { methodTrace, parityPlot } from "remelt/views/strength/scores.js";
import { styleOf } from "remelt/views/strength/words.js";

/** @import { Plot, Spec } from "remelt/lib/plot.js" */
/** @import { Result, Table } from "remelt/lib/result.js" */
/** @import { Figure, View } from "remelt/lib/show.js" */

const YIELD = "Rp0.2 (MPa)";
const PLANS = ["physics alone", "plant's model"];

/** @param {Table} table @param {string[]} names of the value, and of its interval's ends @returns {Spec} */
function intervalBars(table, names) {
  const [values = [], low = [], high = []] = names.map((name) => table.numbers(name));
  return {
    array: values.map((value, row) => (high[row] ?? value) - value),
    arrayminus: values.map((value, row) => value - (low[row] ?? value)),
    color: faded(BLUE, 0.35),
    thickness: 1.5,
    width: 0,
  };
}

/** @param {Table} tests @returns {Plot} */
function publishedPlot(tests) {
  const { traces, layout } = parityPlot(tests, "Rp02_pred", YIELD, BLUE);
  const error_y = intervalBars(tests, ["Rp02_pred", "Rp02_low", "Rp02_high"]);
  return { traces: traces.with(0, { ...traces[0], error_y }), layout };
}

/** @param {Table} tests @param {string} method @returns {Plot} */
function correctionPlot(tests, method) {
  const { traces, layout } = parityPlot(tests, "Rp02_pred", YIELD, styleOf(method).colour);
  const [measured, physics] = [tests.numbers("measured"), tests.numbers("Rp02_physics")];
  const cross = { symbol: "x-thin", size: 5, line: { color: faded(INK, 0.4), width: 1 } };
  return {
    traces: [
      points(measured, physics, "physics alone", INK, cross),
      ...traces.with(0, { ...traces[0], name: "plant's model" }),
    ],
    layout: { ...layout, showlegend: true, legend: { itemsizing: "constant" } },
  };
}

/** @param {Table} steps @returns {Plot} */
function stepsPlot(steps) {
  const trace = {
    ...line(steps.numbers("solidification_s"), steps.numbers("sdas_um"), "", BLUE),
    mode: "lines+markers+text",
    text: steps.texts("name"),
    textposition: "top left",
    error_y: intervalBars(steps, ["sdas_um", "sdas_low", "sdas_high"]),
  };
  const xaxis = axis("Liquidus to solidus (s)", { rangemode: "tozero" });
  return { traces: [trace], layout: { xaxis, yaxis: axis("SDAS (µm)", { rangemode: "tozero" }) } };
}

/** @param {Result} result @returns {Figure[]} */
function castingFigures(result) {
  const sdas = { column: "sdas_um", name: "SDAS", title: "SDAS", unit: "µm" };
  const title = "Simulated casting: stepped cylinders";
  return [
    ...solidFigures(result, [sdas], []).map((figure) => ({
      ...figure,
      title,
      caption: "AlSi7Mg in a steel mould, true to scale; drag to turn it.",
    })),
    {
      title: "Simulated casting: thick steps freeze coarser",
      caption: "The dendrite arm spacing in each step, with its 90 % interval.",
      plot: () => stepsPlot(result.table("stepped_cylinders")),
    },
  ];
}

/** @param {Result} result @returns {Figure[]} */
function chargeFigures(result) {
  const totals = result.table("charge_totals");
  const methods = totals.texts("method");
  const origins = methods.map((method) => result.table(`${method}_origins`));
  /** @param {Table} table @returns {[number[], number[]]} */
  const placed = (table) => [
    table.numbers("scrap_share").map((share) => 100 * share),
    table.numbers("cost_per_t"),
  ];
  const curves = methods.map((method, index) =>
    methodTrace(...placed(result.table(`${method}_trade_off`)), method, PLANS[index]),
  );
  const plans = points(...placed(totals), "plans", INK, { symbol: "star", size: 15 });
  const layout = { xaxis: axis("Scrap (% of the metal)"), yaxis: axis("Cost (invented, per t)") };
  const shares = origins.map((table) => table.numbers("share"));
  return [
    {
      title: "Invented yard: cost against scrap",
      caption: "Each point is the cheapest charge with that much scrap; stars are the two plans.",
      plot: () => ({ traces: [...curves, plans], layout }),
    },
    {
      title: "Invented yard: two plans for one order",
      caption: "A narrower interval of strength leaves room for more scrap at the same confidence.",
      plot: () => originsPlot(origins[0]?.texts("origin") ?? [], PLANS, shares),
      wide: true,
      height: 190,
    },
  ];
}

/** @param {Result} result @returns {View} */
export function demoView(result) {
  const totals = result.table("charge_totals");
  const method = totals.texts("method")[1] ?? "";
  const scores = eachRow(result.table("simulated_scores"));
  const [before, after] = ["physics", method].map((name) => {
    const score = scores.find((row) => row.texts("method")[0] === name);
    return fixed(score?.number("Rp02_rmse_MPa"));
  });
  const [scrap, moreScrap] = totals.numbers("scrap_share").map(percent);
  const sdas = result.table("stepped_cylinders").summary("sdas_um");
  return {
    title: "Demo",
    answer: `On a simulated plant, learning from its tests cuts the error of Rp0.2 from ${before} to ${after} MPa, and a charge can then take ${moreScrap} scrap in place of ${scrap}.`,
    detail:
      "Only the first picture holds real measurements. The plant and the casting are simulated and the yard is invented: they show how remelt works, not its accuracy on your metal.",
    tiles: [
      {
        label: "Physics on published tests",
        value: fixed(result.number("fitted_Rp02_rmse_MPa")),
        unit: "MPa RMSE",
        hint: "fitted to them; more on new metal",
      },
      {
        label: "Model of the simulated plant",
        value: `${after}`,
        unit: "MPa RMSE",
        hint: "on heats that it never saw",
      },
      {
        label: "SDAS of the simulated casting",
        value: `${significant(sdas?.min, 2)} to ${significant(sdas?.max, 2)}`,
        unit: "µm",
        hint: "from the thinnest step to the thickest",
      },
      {
        label: "Scrap from the invented yard",
        value: `${moreScrap}`,
        hint: `physics alone: ${scrap}`,
      },
    ],
    figures: [
      {
        title: "Published measurements against the physics",
        caption:
          "On the line they agree; bars are 90 % intervals. The physics was fitted to these tests.",
        plot: () => publishedPlot(result.table("published")),
      },
      {
        title: "Simulated plant: learning corrects the physics",
        caption: "Tests of heats that the model never saw. On the line they agree.",
        plot: () => correctionPlot(result.table("held_out"), method),
      },
      ...castingFigures(result),
      ...chargeFigures(result),
    ],
  };
}
