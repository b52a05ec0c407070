/** The view of `cast`. */
import { DASHES, INK, series } from "remelt/lib/colours.js";
import { fixed, shortened, significant } from "remelt/lib/format.js";
import { axis, line, points } from "remelt/lib/plot.js";
import { AXES } from "remelt/views/casting/field.js";
import { sliceFigures } from "remelt/views/casting/slices.js";
import { solidFigures } from "remelt/views/casting/solid.js";
import { freezingRange, inGroups, spacingText } from "remelt/views/casting/words.js";

/** @import { Result, Table } from "remelt/lib/result.js" */
/** @import { Figure, Tile, View } from "remelt/lib/show.js" */
/** @import { Mark, Shade } from "remelt/views/casting/field.js" */

/** @type {Shade[]} */
const SHADES = [
  { column: "sdas_um", name: "SDAS", title: "SDAS", unit: "µm" },
  { column: "solidification_s", name: "freezing time", title: "Liquidus to solidus", unit: "s" },
  { column: "solidus_time_s", name: "when solid", title: "Solid after the pour", unit: "s" },
];
const MOST_PROBES = 12;
const MOST_PLACES = 3;

/** @param {Table} table @param {boolean} isProbe @returns {Mark[]} */
function marksOf(table, isProbe) {
  const columns = AXES.map((name) => table.numbers(`${name}_mm`));
  return table
    .texts("name")
    .slice(0, isProbe ? MOST_PROBES : MOST_PLACES)
    .map((name, row) => ({ name, at: columns.map((column) => column[row] ?? 0), isProbe }));
}

/** @param {Result} result @returns {Figure[]} */
function curveFigures(result) {
  const curves = result.table("cooling_curves");
  const measured = result.table("measured");
  const summary = result.table("summary");
  const times = curves.numbers("time_s");
  const probes = curves.columns.slice(1).map(({ name }) => name.slice(0, -"_C".length));
  if (probes.length === 0) return [];
  const { groups, names } = inGroups(probes, DASHES.length);
  const fitted = result.table("fit").texts("probe")[0];
  const clock = measured.numbers("time_s");
  const shown = measured.where((row) => (clock[row] ?? 0) <= (times.at(-1) ?? 0));
  const readings = points(shown.numbers("time_s"), shown.numbers("T_C"), "measured", INK, {
    size: 4,
    opacity: 0.5,
  });
  /** @param {number} choice */
  const plot = (choice) => {
    const some = groups[choice] ?? [];
    const lines = some.map((name, i) =>
      line(times, curves.numbers(`${name}_C`), shortened(name), series(i), { dash: DASHES[i] }),
    );
    return {
      traces: fitted !== undefined && some.includes(fitted) ? [readings, ...lines] : lines,
      layout: {
        xaxis: axis("Time from the start of the pour (s)"),
        yaxis: axis("Temperature (°C)"),
        showlegend: true,
        shapes: freezingRange(summary),
      },
    };
  };
  const fit = fitted === undefined ? "" : ` The dots are the readings at ${fitted}, fitted by h.`;
  const caption = `Simulated. The time between the two dashed lines sets the SDAS.${fit}`;
  return [{ title: "Cooling curves", caption, choices: { label: "Probes", names }, plot }];
}

/** @param {Result} result @returns {Tile[]} */
function tilesOf(result) {
  const summary = result.table("summary");
  const fit = result.table("fit");
  const leeway = `${fixed(fit.number("h_low"))} to ${fixed(fit.number("h_high"))}`;
  const fitted = {
    label: "Fitted h, at its highest",
    value: fixed(fit.number("h_W_m2K")),
    unit: "W/m²K",
    hint: `${leeway} if times are 5 % off; misfit ${fixed(fit.number("misfit_K"), 1)} K`,
  };
  return [
    ...(fit.length > 0 ? [fitted] : []),
    {
      label: "Last places to freeze",
      value: fixed(result.table("last_places").total),
      hint: "where shrinkage is likely",
    },
    { label: "Metal", value: significant(summary.number("volume_cm3")), unit: "cm³" },
    {
      label: "Cell size",
      value: significant(summary.number("cell_mm")),
      unit: "mm",
      hint: `${fixed(summary.number("cells"))} cells`,
    },
  ];
}

/** @param {Result} result @returns {View} */
export function castView(result) {
  const places = marksOf(result.table("last_places"), false);
  const hasProbes = result.table("cooling_curves").columns.length > 1;
  const marks = [...(hasProbes ? marksOf(result.rows, true) : []), ...places];
  const frozenAt = result.table("summary").number("frozen_at_s");
  const isFrozen = Number.isFinite(frozenAt);
  const where = places[0]?.at.map((value) => fixed(value, 1)).join(", ");
  const coarsest = spacingText(result.table("coarsest"), 0);
  const detail = [
    isFrozen ? `The last metal freezes at x, y, z = ${where} mm.` : "Grey metal has not frozen.",
    "This is a simulation: the interval covers the SDAS law and what was assumed, but takes the case's own values as exact.",
    !result.table("coarsest").has("sdas_low") &&
      isFrozen &&
      "The SDAS ignores this melt's chemistry.",
    !hasProbes && "Add a [[probe]] to the case for a cooling curve.",
  ];
  return {
    title: "How the casting freezes",
    answer: isFrozen
      ? `The casting is solid after ${significant(frozenAt)} s, and its coarsest SDAS is ${coarsest}.`
      : "The casting is not yet solid when the simulation ends: raise end_s, or leave it out.",
    detail: detail.filter(Boolean).join(" "),
    ...(isFrozen ? {} : { verdict: "doubtful" }),
    tiles: tilesOf(result),
    figures: [
      ...solidFigures(result, SHADES, marks),
      ...sliceFigures(result, SHADES, marks),
      ...curveFigures(result),
    ],
  };
}
