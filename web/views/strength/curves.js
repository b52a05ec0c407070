/** Pictures of one heat at a time: its ageing, its particles and its tensile curve. */
import { BLUE, GREEN, INK, ORANGE, RED } from "remelt/lib/colours.js";
import { shortened, significant } from "remelt/lib/format.js";
import { axis, band, limit, line, points } from "remelt/lib/plot.js";
import { hatching, LEAST_SHARE, MECHANISMS } from "remelt/views/strength/mechanisms.js";
import { option, STRENGTHS, shown } from "remelt/views/strength/words.js";

/** @import { Plot, Spec } from "remelt/lib/plot.js" */
/** @import { Result, Table } from "remelt/lib/result.js" */
/** @import { Figure } from "remelt/lib/show.js" */

/** @typedef {{curve: Table, x: number[], xaxis: Spec, shapes: Spec[], own: number}} Timeline */

/** Particles that add less are too few for their mean size to matter [MPa]. */
const LEAST_SIZED = 3;

const PARTICLES = [
  { key: "precipitate", colour: BLUE, dash: "solid" },
  { key: "cluster", colour: GREEN, dash: "dash" },
];

/**
 * A hold goes on a logarithmic axis; a history that was given is shown whole.
 * @param {Table} whole one heat's points @param {boolean} isHistory
 * @returns {Timeline}
 */
function timelineOf(whole, isHistory) {
  const isAged = whole.numbers("hold_h").some((hours) => hours > 0);
  const clock = isAged && !isHistory ? "hold_h" : "time_h";
  const hours = whole.numbers(clock);
  const isLong = !isHistory && hours.filter((time) => time > 0).length > 1;
  const curve = isLong ? whole.where((row) => (hours[row] ?? 0) > 0) : whole;
  const x = curve.numbers(clock);
  const own = curve.numbers("beyond").lastIndexOf(0);
  const end = x[own] ?? Number.NaN;
  const title = isHistory ? "Time in the history" : isAged ? "Ageing time" : "Natural ageing time";
  const xaxis = axis(
    `${title} (h)`,
    isLong ? { type: "log", dtick: 1, exponentformat: "none" } : {},
  );
  const shapes = own < x.length - 1 ? [limit("x", end, `${significant(end)} h`)] : [];
  return { curve, x, xaxis, shapes, own };
}

/** @param {Timeline} timeline @returns {Plot} */
function strengthPlot({ curve, x, xaxis, shapes, own }) {
  const traces = STRENGTHS.flatMap((strength, index) => {
    const colour = index ? ORANGE : BLUE;
    const values = curve.numbers(`${strength}_pred`);
    const mark = points(x.slice(own, own + 1), values.slice(own, own + 1), "", colour, { size: 9 });
    return [
      band(x, curve.numbers(`${strength}_low`), curve.numbers(`${strength}_high`), colour),
      line(x, values, shown(strength), colour, { dash: index ? "dash" : "solid" }),
      { ...mark, showlegend: false },
    ];
  });
  return { traces, layout: { xaxis, yaxis: axis("Strength (MPa)"), shapes } };
}

/** @param {Timeline} timeline @returns {Plot} */
function contributionsPlot({ curve, x, xaxis, shapes }) {
  const areas = MECHANISMS.filter(({ key }) =>
    curve.numbers(`${key}_MPa`).some((share) => share > LEAST_SHARE),
  ).map(({ key, name, colour, shape }) => ({
    ...line(x, curve.numbers(`${key}_MPa`), name, colour, { width: 0 }),
    stackgroup: "physics",
    fillcolor: colour,
    fillpattern: { ...hatching(shape), bgcolor: colour },
  }));
  const total = line(x, curve.numbers("Rp02_pred"), "predicted", INK);
  const highest = Math.max(...curve.numbers("Rp02_pred"), ...curve.numbers("Rp02_physics"));
  const layout = {
    xaxis,
    yaxis: axis("Share of Rp0.2 (MPa)", { range: [0, 1.15 * highest] }),
    shapes,
  };
  return { traces: [...areas, total], layout };
}

/** @param {Timeline} timeline @returns {Plot} */
function radiusPlot({ curve, x, xaxis, shapes }) {
  const traces = PARTICLES.map(({ key, colour, dash }) => {
    const shares = curve.numbers(`${key}s_MPa`);
    const radii = curve
      .numbers(`${key}_radius_nm`)
      .map((radius, row) => ((shares[row] ?? 0) >= LEAST_SIZED ? radius : Number.NaN));
    return line(x, radii, `${key}s`, colour, { dash });
  });
  const yaxis = axis("Mean radius (nm)", { rangemode: "tozero" });
  return { traces, layout: { xaxis, yaxis, shapes, showlegend: true } };
}

/** @param {Timeline} timeline @returns {Plot} */
function temperaturePlot({ curve, x, xaxis }) {
  const traces = [line(x, curve.numbers("T_C"), "temperature", RED)];
  return { traces, layout: { xaxis, yaxis: axis("Temperature (°C)") } };
}

/** @param {Table} curve @returns {Plot} */
function tensilePlot(curve) {
  const strains = curve.numbers("plastic_strain").map((strain) => 100 * strain);
  const ends = [0, -1].map((row) => curve.number("stress_MPa", row));
  const marks = {
    ...points([0, strains.at(-1) ?? 0], ends, "", BLUE, { size: 9 }),
    mode: "markers+text",
    text: ends.map((stress, index) => `${index ? "Rm" : "Rp0.2"} ${significant(stress)}`),
    textposition: ["bottom right", "bottom left"],
    showlegend: false,
  };
  const traces = [
    line(strains, curve.numbers("stress_MPa"), "engineering", BLUE),
    line(strains, curve.numbers("true_stress_MPa"), "true", ORANGE, { dash: "dash" }),
    marks,
  ];
  const yaxis = axis("Stress (MPa)", { rangemode: "tozero" });
  return { traces, layout: { xaxis: axis("Engineering plastic strain (%)"), yaxis } };
}

/**
 * @param {Table} table @param {string} title @param {string} caption
 * @param {(curve: Table) => Plot} plot
 * @returns {Figure[]}
 */
function forEachHeat(table, title, caption, plot) {
  const heats = table.groups("name");
  if (heats.length === 0) return [];
  const choices = { label: "Heat", names: heats.map(([name]) => shortened(name)) };
  return [{ title, caption, choices, plot: (choice) => plot(heats[choice]?.[1] ?? table) }];
}

/** @param {Result} result @returns {Figure[]} */
export function ageingFigures(result) {
  const table = result.table("ageing");
  const isHistory = option(result, "--history") !== "";
  /** @param {string} title @param {string} caption @param {(timeline: Timeline) => Plot} plot */
  const figure = (title, caption, plot) =>
    forEachHeat(table, title, caption, (curve) => plot(timelineOf(curve, isHistory)));
  const beyond = table.summary("beyond")?.max
    ? " The upright line is the heat's own time; past it, the last hold goes on."
    : "";
  const sum = "The areas add up to the physics; a gap to the line is what a model has learned.";
  return [
    ...figure("Ageing curve", `The bands are 90 % intervals.${beyond}`, strengthPlot),
    ...figure("What carries Rp0.2", sum, contributionsPlot),
    ...figure(
      "Particle size",
      `From the physics, while the particles add ${LEAST_SIZED} MPa or more.`,
      radiusPlot,
    ),
    ...(isHistory ? figure("Thermal history", "From the end of the quench.", temperaturePlot) : []),
  ];
}

/** @param {Result} result @returns {Figure[]} */
export function tensileFigures(result) {
  const caption = "From yield to necking. The strain at which it ends is not validated.";
  return forEachHeat(result.table("tensile"), "Stress-strain curve", caption, tensilePlot);
}
