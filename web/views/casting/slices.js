/** Slices through a field along each axis, true to scale. */
import { INK, RED } from "remelt/lib/colours.js";
import { shortened, significant } from "remelt/lib/format.js";
import { axis, points } from "remelt/lib/plot.js";
import { AXES, axisTitle, colourAxis, UNFROZEN, unitOf } from "remelt/views/casting/field.js";

/** @import { Spec } from "remelt/lib/plot.js" */
/** @import { Result } from "remelt/lib/result.js" */
/** @import { Figure } from "remelt/lib/show.js" */
/** @import { Mark, Shade } from "remelt/views/casting/field.js" */

/**
 * @typedef {object} Cut
 * @property {number} at along its axis
 * @property {number} reach how far a marked place may be from it
 * @property {(shade: Shade, isTurned: boolean) => Spec[]} traces turned: with its axes swapped
 */

/** @param {number} normal @returns {[number, number]} */
const across = (normal) => [normal === 0 ? 1 : 0, normal === 2 ? 1 : 2];

/** @param {Shade} shade */
const hover = (shade) => `:.3~r} ${shade.unit}<br>at %{x:.4~r}, %{y:.4~r}<extra></extra>`;

/** @param {Result} result @param {number} normal @returns {Cut[]} */
function pixelCuts(result, normal) {
  const slices = result.table("slices");
  const counts = slices.numbers("pixels");
  return counts.flatMap((count, row) => {
    /** @param {string} name */
    const own = (name) => slices.numbers(name)[row] ?? 0;
    if (own("axis") !== normal) return [];
    const start = counts.slice(0, row).reduce((sum, one) => sum + one, 0);
    /** @param {string} name */
    const column = (name) =>
      result
        .table("pixels")
        .numbers(name)
        .slice(start, start + count);
    /** @type {Cut["traces"]} */
    const traces = (shade, isTurned) => {
      const [x, y] = isTurned ? ["v", "u"] : ["u", "v"];
      const [xs, ys, values] = [column(x), column(y), column(shade.column)];
      const width = Math.max(...xs) + 1;
      /** @param {(value: number) => number} shown @returns {Spec} */
      const image = (shown) => {
        const z = Array.from({ length: Math.max(...ys) + 1 }, () => Array(width).fill(Number.NaN));
        values.forEach((value, i) => {
          z[ys[i] ?? 0]?.splice(xs[i] ?? 0, 1, shown(value));
        });
        const place = { x0: own(`${x}0`), y0: own(`${y}0`), dx: own(`d${x}`), dy: own(`d${y}`) };
        return { type: "heatmap", z, ...place, hoverongaps: false };
      };
      const frozen = { coloraxis: "coloraxis", hovertemplate: `%{z${hover(shade)}` };
      const grey = [0, 1].map((end) => [end, UNFROZEN]);
      const liquid = { colorscale: grey, showscale: false, hoverinfo: "skip" };
      return [
        ...(values.some(Number.isNaN) ? [{ ...image(() => 1), ...liquid }] : []),
        ...(values.some(Number.isFinite) ? [{ ...image((value) => value), ...frozen }] : []),
      ];
    };
    return [{ at: own("at"), reach: 1.01 * own("du"), traces }];
  });
}

/** Slabs, each a tenth of the field thick. @param {Result} result @param {number} normal */
function cloudCuts(result, normal) {
  const cloud = result.table("cloud");
  const name = AXES[normal] ?? "";
  const along = cloud.numbers(name);
  const { min, max } = cloud.summary(name) ?? { min: 0, max: 0 };
  const reach = (max - min) / 20;
  // The cloud's first point is its slowest.
  const places = [along[0] ?? 0, ...[0.1, 0.3, 0.5, 0.8].map((share) => min + share * (max - min))];
  return [...new Set(places)].flatMap((at) => {
    const slab = cloud.where((row) => Math.abs((along[row] ?? 0) - at) <= reach);
    /** @type {Cut["traces"]} */
    const traces = (shade, isTurned) => {
      const [u, v] = across(normal).map((axis) => slab.numbers(AXES[axis] ?? "").toReversed());
      const color = slab.numbers(shade.column).toReversed();
      return [
        {
          ...(isTurned ? { x: v, y: u } : { x: u, y: v }),
          mode: "markers",
          marker: { color, coloraxis: "coloraxis", size: 8 },
          hovertemplate: `%{marker.color${hover(shade)}`,
        },
      ];
    };
    return slab.length > 0 ? [{ at, reach, traces }] : [];
  });
}

/** @param {Mark} mark @param {number} x @param {number} y axes @returns {Spec} */
function marker({ name, at, isProbe }, x, y) {
  const outline = { color: isProbe ? INK : RED, width: 2 };
  const style = { symbol: isProbe ? "circle" : "square", size: 7, line: outline };
  return {
    ...points([at[x] ?? 0], [at[y] ?? 0], "", "#ffffff", style),
    text: [shortened(name)],
    hoverinfo: "text",
  };
}

/** @param {Result} result @param {Shade[]} shades @param {Mark[]} marks @returns {Figure[]} */
export function sliceFigures(result, shades, marks) {
  const isCloud = result.table("cloud").length > 0;
  const places = result.table(isCloud ? "cloud" : "corners");
  const sizes = AXES.map((name) => {
    const { min, max } = places.summary(name) ?? { min: 0, max: 0 };
    return max - min;
  });
  return AXES.flatMap((name, normal) => {
    const cuts = isCloud ? cloudCuts(result, normal) : pixelCuts(result, normal);
    const options = shades.flatMap((shade) => cuts.map((cut) => ({ shade, cut })));
    const [first] = options;
    if (!first) return [];
    const [u, v] = across(normal);
    const isTurned = (sizes[v] ?? 0) > 2 * (sizes[u] ?? 0);
    const [x, y] = isTurned ? [v, u] : [u, v];
    /** @param {number} choice */
    const plot = (choice) => {
      const { shade, cut } = options[choice] ?? first;
      const near = marks.filter(({ at }) => Math.abs((at[normal] ?? 0) - cut.at) <= cut.reach);
      return {
        traces: [...cut.traces(shade, isTurned), ...near.map((mark) => marker(mark, x, y))],
        layout: {
          xaxis: axis(axisTitle(result, x)),
          yaxis: axis(axisTitle(result, y), { scaleanchor: "x" }),
          coloraxis: colourAxis(result, shades, shade),
          showlegend: false,
        },
      };
    };
    const names = options.map(
      ({ shade, cut }) =>
        `${`${significant(cut.at, 4)} ${unitOf(result, normal)}`.trim()}, ${shade.name}`,
    );
    const caption = [
      `The first goes through the ${marks.length > 0 ? "last" : "slowest"} place to freeze.`,
      isCloud && "Each holds the dots of a tenth of the field's depth.",
      marks.length > 0 && "○ is a probe, □ a last place.",
    ];
    return {
      title: `Slices across ${name}`,
      caption: caption.filter(Boolean).join(" "),
      choices: { label: `${name} =`, names },
      plot,
    };
  });
}
