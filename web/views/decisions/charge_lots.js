/** What a charge is made of, and what more scrap would change. */
import { BLUE, GREEN, GREY, INK, ORANGE, PURPLE, SKY } from "remelt/lib/colours.js";
import { counted, fixed } from "remelt/lib/format.js";
import { axis, line, points } from "remelt/lib/plot.js";
import { eachRow, heightOf, rowAxis } from "remelt/views/decisions/parts.js";

/** @import { Plot, Spec } from "remelt/lib/plot.js" */
/** @import { Table } from "remelt/lib/result.js" */
/** @import { Figure } from "remelt/lib/show.js" */

const MOST_LOTS = 25;

/** The yard's own charge, in every picture. */
export const OWN = { symbol: "diamond", size: 10, line: { color: INK, width: 1.5 } };

/** @type {Record<string, [string, string]>} */
const ORIGINS = {
  primary: [SKY, ""],
  process: [ORANGE, "/"],
  "post-consumer": [GREEN, "."],
  addition: [PURPLE, "x"],
  heel: [GREY, "|"],
};

/** @param {string} origin @returns {Spec} */
function originBars(origin) {
  const [color, shape] = ORIGINS[origin] ?? [GREY, ""];
  const pattern = { shape, fillmode: "overlay", fgcolor: "#ffffff", fgopacity: 0.6, solidity: 0.2 };
  return { type: "bar", orientation: "h", name: origin, marker: { color, pattern } };
}

/** @param {Table} lots @returns {Plot} */
function lotsPlot(lots) {
  const [kg, origins] = [lots.numbers("charge_kg"), lots.texts("origin")];
  const own = lots.numbers("yard_charge_kg");
  const rows = [...kg.keys()];
  const bars = [...Map.groupBy(rows, (row) => origins[row] ?? "")].map(([origin, y]) => ({
    ...originBars(origin),
    x: y.map((row) => kg[row]),
    y,
    width: 0.66,
    hovertemplate: "%{x} kg<extra></extra>",
  }));
  const marks = { ...points(own, rows, "yard's own", "#ffffff", OWN), cliponaxis: false };
  const weights = rows.map((y) => {
    const text = `${fixed(kg[y], lots.column("charge_kg")?.decimals)} kg`;
    return { text, y, xref: "paper", x: 1, xanchor: "left", xshift: 6, showarrow: false };
  });
  return {
    traces: [...bars, ...(lots.has("yard_charge_kg") ? [{ ...marks, hoverinfo: "x" }] : [])],
    layout: {
      xaxis: axis("Charged (kg)", { rangemode: "nonnegative", exponentformat: "none" }),
      yaxis: rowAxis(lots.texts("lot")),
      barmode: "overlay",
      showlegend: true,
      margin: { r: 112 },
      annotations: weights,
    },
  };
}

/** @param {Table} lots heaviest first @returns {Figure[]} */
export function lotsFigures(lots) {
  if (lots.length === 0) return [];
  const shown = lots.where((row) => row < MOST_LOTS);
  const caption = [
    "The plan's kilograms, coloured by origin.",
    lots.has("yard_charge_kg") && "Diamonds are the yard's own charge.",
    shown.length < lots.total && `The heaviest ${MOST_LOTS} of ${counted(lots.total, "lot")}.`,
  ];
  return [
    {
      title: "What to charge",
      caption: caption.filter(Boolean).join(" "),
      plot: () => lotsPlot(shown),
      height: Math.max(heightOf(shown.length), 460),
    },
  ];
}

/**
 * @param {string[]} origins @param {string[]} charges their names
 * @param {number[][]} shares of each charge, by origin
 * @returns {Plot}
 */
export function originsPlot(origins, charges, shares) {
  const traces = origins.map((origin, index) => ({
    ...originBars(origin),
    x: shares.map((charge) => 100 * (charge[index] ?? 0)),
    y: [...shares.keys()],
    hovertemplate: "%{x:.1f} %",
  }));
  const layout = {
    xaxis: axis("Share of the metal (%)", { range: [0, 100] }),
    yaxis: rowAxis(charges.slice(0, shares.length)),
    barmode: "stack",
    showlegend: true,
    legend: { traceorder: "normal" },
  };
  return { traces, layout };
}

/** @param {Table} origins @returns {Figure} */
export function originsFigure(origins) {
  const names = ["share", "yard_share"].filter((name) => origins.has(name));
  const shares = names.map((name) => origins.numbers(name));
  return {
    title: "Metal by origin",
    caption: "Process and post-consumer metal count as scrap.",
    plot: () => originsPlot(origins.texts("origin"), ["plan", "yard's own"], shares),
    wide: true,
    height: 190,
  };
}

/** @param {Table} curve @param {Table} summary @param {string} name @param {string} title @returns {Plot} */
function tradeOffPlot(curve, summary, name, title) {
  /** @param {Table} table @returns {[number[], number[]]} */
  const placed = (table) => [
    table.numbers("scrap_share").map((share) => 100 * share),
    table.numbers(name),
  ];
  const [plan, own] = eachRow(summary);
  const ownName = own && `yard's own (${fixed(own.number("metal_kg"))} kg)`;
  const star = { symbol: "star", size: 17, line: { color: INK, width: 1 } };
  return {
    traces: [
      {
        ...line(...placed(curve), "cheapest", BLUE),
        mode: "lines+markers",
        customdata: curve.numbers("joint_chance"),
        hovertemplate: "%{x:.1f} % scrap: %{y:,.0f}, chance %{customdata:.1%}<extra></extra>",
      },
      ...(plan ? [points(...placed(plan), "plan", ORANGE, star)] : []),
      ...(own && ownName ? [points(...placed(own), ownName, "#ffffff", OWN)] : []),
    ],
    layout: {
      xaxis: axis("Scrap (% of the metal)"),
      yaxis: axis(title, { exponentformat: "none" }),
    },
  };
}

/** @param {Table} curve @param {Table} summary @returns {Figure[]} */
export function tradeOffFigures(curve, summary) {
  const figures = [
    {
      name: "cost_per_t",
      title: "Cost against scrap",
      label: "Cost (per t of metal)",
      caption: "Each point is the cheapest charge with that much scrap, in your own currency.",
    },
    {
      name: "co2_kg",
      title: "CO2e against scrap",
      label: "CO2e of the charge (kg)",
      caption: "The same charges, by your own CO2e factors.",
    },
  ];
  return figures
    .filter(({ name }) => curve.length > 1 && curve.summary(name)?.max)
    .map(({ name, title, label, caption }) => ({
      title,
      caption,
      plot: () => tradeOffPlot(curve, summary, name, label),
    }));
}
