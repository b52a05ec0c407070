/** Each melt's spacing, with its interval. */
import { BLUE, faded, GREY, RED } from "remelt/lib/colours.js";
import { fixed, shortened, significant } from "remelt/lib/format.js";
import { axis, limit, points } from "remelt/lib/plot.js";

/** @import { Plot, Spec } from "remelt/lib/plot.js" */
/** @import { Result, Table } from "remelt/lib/result.js" */
/** @import { Figure } from "remelt/lib/show.js" */

/** A heat that stands in several rows gains the row's number. @param {Table} spacings */
export function namesOf(spacings) {
  const heats = spacings.texts("heat").map((heat) => shortened(heat));
  return spacings.numbers("row").map((row, index) => {
    const heat = heats[index];
    if (!heat) return `row ${row}`;
    return heats.indexOf(heat) === heats.lastIndexOf(heat) ? heat : `${heat} (row ${row})`;
  });
}

/**
 * A dot and a bar for each row.
 * @param {Table} table @param {string[]} columns the value, and its low and high ends
 * @param {string} name @param {number} scale @returns {Spec}
 */
function intervals(table, columns, name, scale = 1) {
  const [x = [], low = [], high = []] = columns.map((column) =>
    table.numbers(column).map((value) => scale * value),
  );
  return {
    ...points(x, [...x.keys()], name, BLUE, { size: 9 }),
    error_x: {
      array: x.map((value, row) => (high[row] ?? value) - value),
      arrayminus: x.map((value, row) => value - (low[row] ?? value)),
      color: BLUE,
    },
    hoverinfo: "x",
  };
}

/** @param {Table} spacings @returns {Spec} */
function meltAxis(spacings) {
  const ticktext = namesOf(spacings);
  return { tickvals: [...ticktext.keys()], ticktext, range: [ticktext.length - 0.5, -0.9] };
}

/** @param {Result} result @returns {Plot} */
function spacingPlot(result) {
  const spacings = result.table("spacings");
  const rows = [...Array(spacings.length).keys()];
  const isField = "weighted_by" in result.facts;
  const most = result.number("limit_um");
  const finest = spacings.numbers("sdas_min_um");
  const spread = {
    type: "bar",
    orientation: "h",
    name: "all places",
    y: rows,
    base: finest,
    x: spacings.numbers("sdas_max_um").map((value, row) => value - (finest[row] ?? 0)),
    width: 0.5,
    marker: { color: faded(BLUE, 0.2) },
    hoverinfo: "skip",
  };
  const blind = points(spacings.numbers("sdas_baseline_um"), rows, "baseline", GREY, {
    symbol: "diamond-open",
    size: 11,
  });
  const name = isField ? "mean" : "predicted";
  const own = intervals(spacings, ["sdas_um", "sdas_low", "sdas_high"], name);
  return {
    traces: [...(isField ? [spread] : []), { ...blind, hoverinfo: "x" }, own],
    layout: {
      xaxis: axis("SDAS (µm)", { rangemode: "tozero", showgrid: true }),
      yaxis: meltAxis(spacings),
      shapes: Number.isFinite(most) ? [limit("x", most, "limit", RED)] : [],
    },
  };
}

/** @param {Result} result @returns {Plot} */
function sharePlot(result) {
  const spacings = result.table("spacings");
  const columns = ["", "_low", "_high"].map((end) => `share_above${end}`);
  const title = `Metal above ${significant(result.number("limit_um"), 4)} µm (%)`;
  return {
    traces: [intervals(spacings, columns, "share", 100)],
    layout: { xaxis: axis(title, { range: [-3, 103] }), yaxis: meltAxis(spacings) },
  };
}

/** @param {Result} result @returns {Figure[]} */
export function spacingFigures(result) {
  const shown = result.table("spacings").length;
  const { count = 0, min = 0, max = 0, histogram = [] } = result.rows.summary("sdas_um") ?? {};
  const height = Math.max(300, 130 + 22 * shown);
  const which = count > shown ? `The ${shown} coarsest of ${fixed(count)}.` : "The coarsest first.";
  const step = (max - min) / histogram.length;
  const bars = { type: "bar", x0: min + step / 2, dx: step, y: histogram, marker: { color: BLUE } };
  const figures = [
    {
      title: "Each melt's spacing",
      caption: `${which} Whiskers are 90 % intervals. The baseline ignores chemistry.`,
      height,
      plot: () => spacingPlot(result),
    },
    "limit_um" in result.facts && {
      title: "Share above the limit",
      caption: "Whiskers are the shares at each end of the spacing's 90 % interval.",
      height,
      plot: () => sharePlot(result),
    },
    count > shown &&
      step > 0 && {
        title: "All rows",
        caption: "How many rows have each predicted spacing.",
        height,
        plot: () => ({ traces: [bars], layout: { xaxis: axis("SDAS (µm)"), yaxis: axis("Rows") } }),
      },
  ];
  return figures.filter((figure) => figure !== false);
}
