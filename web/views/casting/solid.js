/** A field in 3D, true to scale: its surface, or failing that its points. */

import { INK, RED, RULE } from "remelt/lib/colours.js";
import { shortened } from "remelt/lib/format.js";
import { axis } from "remelt/lib/plot.js";
import { AXES, axisTitle, colourAxis, UNFROZEN } from "remelt/views/casting/field.js";

/** @import { Spec } from "remelt/lib/plot.js" */
/** @import { Result, Table } from "remelt/lib/result.js" */
/** @import { Figure } from "remelt/lib/show.js" */
/** @import { Mark, Shade } from "remelt/views/casting/field.js" */

/** Below this, in pixels, the part is drawn smaller. */
const FULL_WIDTH = 960;

const LIGHT = {
  // Plotly takes small triangles for flat ones unless the epsilons are 0.
  lighting: {
    ambient: 0.62,
    diffuse: 0.5,
    specular: 0.08,
    fresnel: 0,
    facenormalsepsilon: 0,
    vertexnormalsepsilon: 0,
  },
  lightposition: { x: 1e4, y: 2e4, z: 3e4 },
};

/** @param {Table} places @returns {Spec} */
function coordinates(places) {
  return Object.fromEntries(AXES.map((name) => [name, Float64Array.from(places.numbers(name))]));
}

/** @param {Result} result @param {Shade} shade @returns {Spec[]} */
function surface(result, shade) {
  const corners = result.table("corners");
  const values = corners.numbers(shade.column);
  const least = corners.summary(shade.column)?.min ?? 0;
  const columns = ["i", "j", "k"].map((name) => result.table("faces").numbers(name));
  const byState = Map.groupBy(Array(result.table("faces").length).keys(), (face) =>
    columns.every((column) => Number.isFinite(values[column[face] ?? 0])),
  );
  return [...byState].map(([isFrozen, faces]) => {
    const [i, j, k] = columns.map((column) => Uint32Array.from(faces, (face) => column[face] ?? 0));
    const colour = isFrozen
      ? {
          intensity: Float64Array.from(values, (value) => (Number.isNaN(value) ? least : value)),
          coloraxis: "coloraxis",
          hovertemplate: `%{intensity:.3~r} ${shade.unit}<br>at %{x}, %{y}, %{z}<extra></extra>`,
        }
      : { color: UNFROZEN, hovertemplate: "not frozen<extra></extra>" };
    return { type: "mesh3d", ...coordinates(corners), i, j, k, ...colour, ...LIGHT };
  });
}

/** @param {Table} cloud @param {Shade} shade @returns {Spec} */
function dots(cloud, shade) {
  return {
    type: "scatter3d",
    mode: "markers",
    ...coordinates(cloud),
    marker: {
      color: cloud.numbers(shade.column),
      coloraxis: "coloraxis",
      size: cloud.length > 2000 ? 3 : 6,
    },
    hovertemplate: `%{marker.color:.3~r} ${shade.unit}<br>at %{x}, %{y}, %{z}<extra></extra>`,
  };
}

/** Labels show through the metal, which markers would not. @param {Mark} mark @returns {Spec} */
function label({ name, at: [x, y, z], isProbe }) {
  const colour = isProbe ? INK : RED;
  const arrow = { arrowcolor: colour, arrowwidth: 1.5, arrowhead: isProbe ? 6 : 7 };
  const offset = isProbe ? { ax: -50, ay: -36 } : { ax: 50, ay: -48 };
  const box = { bgcolor: "rgba(255,255,255,0.9)", bordercolor: colour, font: { size: 12 } };
  return { x, y, z, text: shortened(name), ...arrow, ...offset, ...box };
}

/**
 * @param {Result} result @param {Table} places @param {Mark[]} marks
 * @param {number} width of the plot, in pixels; the camera's angle fits its height alone
 * @returns {Spec}
 */
function scene(result, places, marks, width) {
  const spans = AXES.map((name) => places.summary(name) ?? { min: 0, max: 0 });
  const longest = Math.max(...spans.map(({ min, max }) => max - min)) || 1;
  const pad = 0.04 * longest;
  const sizes = spans.map(({ min, max }) => max - min + 2 * pad);
  const diagonal = 1.9 * Math.min(1, width / FULL_WIDTH);
  const [x = 1, y = 1, z = 1] = sizes.map((size) => (diagonal * size) / Math.hypot(...sizes));
  const axes = spans.map(({ min, max }, index) => [
    `${AXES[index]}axis`,
    axis(axisTitle(result, index), {
      range: [min - pad, max + pad],
      nticks: Math.ceil((7 * (max - min)) / longest) + 1,
      gridcolor: RULE,
      zeroline: false,
      showspikes: false,
      tickfont: { size: 11 },
    }),
  ]);
  // A tall, slender part is laid across the page.
  const camera =
    z > 3 * Math.max(x, y)
      ? { eye: { x: 0.75, y: -1.25, z: 0.2 }, up: { x: 0, y: -0.6, z: 0 } }
      : { eye: { x: 0.7, y: -1.5, z: 1.7 }, center: { x: 0, y: 0, z: -0.3 } };
  return {
    ...Object.fromEntries(axes),
    aspectmode: "manual",
    aspectratio: { x, y, z },
    camera,
    dragmode: z > 3 * Math.max(x, y) ? "orbit" : "turntable",
    annotations: marks.map(label),
  };
}

/** @param {Result} result @param {Shade[]} shades @param {Mark[]} marks @returns {Figure[]} */
export function solidFigures(result, shades, marks) {
  const cloud = result.table("cloud");
  const places = cloud.length > 0 ? cloud : result.table("corners");
  const [first] = shades;
  if (places.length === 0 || !first) return [];
  const shown =
    cloud.length > 0
      ? "Each dot is the slowest-freezing place of its neighbourhood."
      : "The colour is that just under the surface; the slices show the inside.";
  const marked = marks.length > 0 ? " Labels point into the metal: “last 1” freezes last." : "";
  /** @type {Figure["plot"]} */
  const plot = (choice, width) => {
    const shade = shades[choice] ?? first;
    return {
      traces: cloud.length > 0 ? [dots(cloud, shade)] : surface(result, shade),
      layout: {
        scene: scene(result, places, marks, width),
        coloraxis: colourAxis(result, shades, shade),
        margin: { l: 0, r: 0, t: 0, b: 0 },
        uirevision: "kept",
      },
    };
  };
  return [
    {
      title: "The casting in 3D",
      caption: `True to scale; drag to turn it. ${shown}${marked}`,
      choices: { label: "Colour by", names: shades.map(({ name }) => name) },
      wide: true,
      height: 500,
      plot,
    },
  ];
}
