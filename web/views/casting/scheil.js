/** The view of `scheil`. */
import { DASHES, series } from "remelt/lib/colours.js";
import { counted, fixed, shortened } from "remelt/lib/format.js";
import { axis, line } from "remelt/lib/plot.js";
import { inGroups } from "remelt/views/casting/words.js";

/** @import { Result, Table } from "remelt/lib/result.js" */
/** @import { Figure, View } from "remelt/lib/show.js" */

/** Each whole path. Names may repeat, so a path is known by its start. @param {Table} rows */
function pathsOf(rows) {
  const solid = rows.numbers("solid_fraction");
  /** @type {number[][]} */
  const paths = [];
  solid.forEach((fraction, row) => {
    if (!(fraction >= (solid[row - 1] ?? Number.NaN))) paths.push([]);
    paths.at(-1)?.push(row);
  });
  return paths.filter((path) => solid[path.at(-1) ?? 0] === 1).map((path) => rows.take(path));
}

/** @param {Table[]} paths @param {string} column @param {string} title of its axis */
function temperatureAgainst(paths, column, title) {
  const { groups, names } = inGroups(paths, DASHES.length);
  /** @type {Figure["plot"]} */
  const plot = (choice) => ({
    traces: (groups[choice] ?? []).map((path, i) => {
      const name = shortened(path.texts("heat")[0] ?? "");
      return line(path.numbers(column), path.numbers("T_C"), name, series(i), { dash: DASHES[i] });
    }),
    layout: { xaxis: axis(title), yaxis: axis("Temperature (°C)"), showlegend: true },
  });
  return { choices: { label: "Melts", names }, plot, height: 400 };
}

/** @param {Result} result @returns {View} */
export function scheilView(result) {
  const title = "Freezing paths";
  const melts = result.table("melts");
  const [liquidus, solidus, range] = ["liquidus_C", "solidus_C", "range_K"].map((name) =>
    melts.summary(name),
  );
  if (!liquidus || !solidus || !range) {
    return { title, answer: "No melt has a result.", verdict: "bad", figures: [] };
  }
  const paths = pathsOf(result.rows);
  const span = `from ${fixed(liquidus.max)} °C down to ${fixed(solidus.min)} °C`;
  const some = paths.length < range.count ? ` The first ${paths.length} melts are drawn.` : "";
  return {
    title,
    answer:
      range.count === 1
        ? `The melt freezes ${span}, a range of ${fixed(range.max)} K.`
        : `The ${counted(range.count, "melt")} freeze ${span}, over ranges of ${fixed(range.min)} to ${fixed(range.max)} K.`,
    detail: `Calculated by Scheil's model: the liquid mixes fully, and nothing diffuses in the solid.${some}`,
    figures: [
      {
        title: "Freezing paths",
        caption: "The first kink starts the eutectic; the tail at the right is the last liquid.",
        ...temperatureAgainst(paths, "solid_fraction", "Solid fraction (0 to 1)"),
      },
      {
        title: "Heat still to remove",
        caption: "Where a curve is flat, much heat leaves with little cooling: an arrest.",
        ...temperatureAgainst(paths, "enthalpy_kJ_kg", "Enthalpy above the solidus (kJ/kg)"),
      },
    ],
  };
}
