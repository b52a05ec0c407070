/** Curves against time, as plain SVG: Plotly would take most of the 50 ms that a slider has. */
import { GREY, INK, RULE } from "remelt/lib/colours.js";

/**
 * @typedef {object} Curve
 * @property {string} name in the legend; none if empty
 * @property {string} colour
 * @property {string} [dashes]
 * @property {number[]} values at each of the chart's hours
 * @property {{low: number[], high: number[]}} [band]
 */

/**
 * @typedef {object} Panel
 * @property {string} title of its axis
 * @property {number[]} ticks from 0 to the axis's end
 * @property {number} share of the height
 * @property {Curve[]} curves
 * @property {{value: number, text: string}[]} limits
 */

/** @typedef {{hours: number[], marked: number, title: string, panels: Panel[]}} Chart */
/** @typedef {(value: number) => number} Scale to pixels */

const [LEFT, RIGHT, TOP, BOTTOM, GAP] = [60, 16, 34, 46, 22];
const TICKS_H = [0.01, 0.1, 0.2, 0.5, 1, 2, 5, 10, 20, 50, 100, 1000];
const CENTRED = { "text-anchor": "middle" };

/** @param {string} tag @param {Record<string, string | number>} attributes @param {...(Node | string)} children */
function shape(tag, attributes, ...children) {
  const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, String(value));
  made.append(...children);
  return made;
}

/** @param {Curve} curve @param {string[]} points */
function stroke({ colour, dashes = "none" }, points) {
  const style = { fill: "none", stroke: colour, "stroke-width": 2.5, "stroke-dasharray": dashes };
  return shape("polyline", { points: points.join(" "), ...style });
}

/** @param {Panel} panel @param {Chart} chart @param {Scale} x @param {Scale} y @param {number} right */
function* panelShapes({ title, ticks, curves, limits }, { hours, marked }, x, y, right) {
  /** @param {number[]} values */
  const points = (values) =>
    values.flatMap((value, at) =>
      Number.isFinite(value) ? `${x(hours[at] ?? 1)},${y(value)}` : [],
    );
  /** @param {number} value */
  const across = (value) => ({ x1: LEFT, x2: right, y1: y(value), y2: y(value) });
  const middle = y(Math.max(...ticks) / 2);
  yield shape("text", { transform: `translate(14 ${middle}) rotate(-90)`, ...CENTRED }, title);
  for (const tick of ticks) {
    yield shape("line", { ...across(tick), stroke: tick === 0 ? GREY : RULE });
    yield shape("text", { x: LEFT - 6, y: y(tick), dy: 4, "text-anchor": "end" }, String(tick));
  }
  for (const { band, colour } of curves) {
    const outline = band ? [...points(band.low), ...points(band.high).reverse()] : [];
    yield shape("polygon", { points: outline.join(" "), fill: colour, "fill-opacity": 0.16 });
  }
  for (const { value, text } of limits) {
    yield shape("line", { ...across(value), stroke: INK, "stroke-dasharray": "7 5" });
    yield shape("text", { x: (LEFT + right) / 2, y: y(value) + 14, ...CENTRED }, text);
  }
  for (const curve of curves) {
    yield stroke(curve, points(curve.values));
    const value = curve.values[hours.indexOf(marked)] ?? Number.NaN;
    const dot = { cx: x(marked), cy: y(value), r: 5.5, fill: curve.colour, stroke: INK };
    if (Number.isFinite(value)) yield shape("circle", dot);
  }
}

/** @param {Chart} chart @param {number} width @param {number} height */
function* chartShapes(chart, width, height) {
  const [first, last] = [Math.min(...chart.hours), Math.max(...chart.hours)];
  const [right, bottom] = [width - RIGHT, height - BOTTOM];
  /** @type {Scale} */
  const x = (hours) => LEFT + ((right - LEFT) * Math.log(hours / first)) / Math.log(last / first);
  for (const tick of TICKS_H.filter((hours) => hours >= first && hours <= last)) {
    yield shape("line", { x1: x(tick), x2: x(tick), y1: TOP, y2: bottom, stroke: RULE });
    yield shape("text", { x: x(tick), y: bottom + 18, ...CENTRED }, String(tick));
  }
  yield shape("text", { x: (LEFT + right) / 2, y: height - 6, ...CENTRED }, chart.title);
  const named = chart.panels.flatMap(({ curves }) => curves).filter(({ name }) => name);
  for (const [at, curve] of named.entries()) {
    const start = LEFT + 100 * at;
    yield stroke(curve, [`${start},12`, `${start + 32},12`]);
    yield shape("text", { x: start + 38, y: 16 }, curve.name);
  }
  let top = TOP;
  for (const panel of chart.panels) {
    const tall = panel.share * (bottom - TOP + GAP) - GAP;
    const [zero, end] = [top + tall, Math.max(...panel.ticks)];
    yield* panelShapes(panel, chart, x, (value) => zero - (tall * Math.max(value, 0)) / end, right);
    top = zero + GAP;
  }
}

/** @param {HTMLElement} target @returns {(chart: Chart) => void} draws there, and again on a resize */
export function liveChart(target) {
  /** @type {Chart | undefined} */
  let shown;
  const paint = () => {
    const { clientWidth: width, clientHeight: height } = target;
    const frame = { width, height, fill: INK, "font-size": 13, display: "block" };
    if (shown) target.replaceChildren(shape("svg", frame, ...chartShapes(shown, width, height)));
  };
  new ResizeObserver(paint).observe(target);
  return (chart) => {
    shown = chart;
    paint();
  };
}
