/** Drawing with Plotly, in one style and with users' text kept as text. */
import { faded, GREY, INK, RULE, SERIES } from "remelt/lib/colours.js";

/** @typedef {Record<string, unknown>} Spec a trace or a layout, as Plotly takes it */
/** @typedef {{traces: Spec[], layout: Spec}} Plot */

const TITLE = { font: { size: 13 } };

const AXIS = {
  gridcolor: RULE,
  linecolor: GREY,
  showline: true,
  zeroline: false,
  ticks: "outside",
  tickcolor: GREY,
  automargin: true,
  exponentformat: "power",
  title: { ...TITLE, standoff: 8 },
};

const TEMPLATE = {
  layout: {
    font: { family: "system-ui, sans-serif", size: 13, color: INK },
    colorway: SERIES,
    margin: { l: 56, r: 28, t: 12, b: 48 },
    modebar: { orientation: "v" },
    legend: { orientation: "h", x: 0, y: 1.02, yanchor: "bottom" },
    hovermode: "closest",
    xaxis: AXIS,
    yaxis: AXIS,
    coloraxis: { colorbar: { title: TITLE } },
    scene: { xaxis: { title: TITLE }, yaxis: { title: TITLE }, zaxis: { title: TITLE } },
  },
  data: { contour: [{ colorbar: { title: TITLE } }], heatmap: [{ colorbar: { title: TITLE } }] },
};

const CONFIG = {
  responsive: true,
  plotGlPixelRatio: Math.min(devicePixelRatio, 2),
  displaylogo: false,
  showSendToCloud: false,
  modeBarButtonsToRemove: ["select2d", "lasso2d", "autoScale2d", "zoomIn2d", "zoomOut2d"],
};

/**
 * Plotly reads tags in every label. Only templates may hold any, so they never take users' text.
 * @param {unknown} value
 * @returns {unknown}
 */
function escaped(value) {
  if (typeof value === "string") {
    const text = value.replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll(">", "&gt;");
    return text.replaceAll("\n", "<br>");
  }
  if (Array.isArray(value)) return value.map(escaped);
  if (value === null || typeof value !== "object" || ArrayBuffer.isView(value)) return value;
  return Object.fromEntries(
    Object.entries(value).map(([key, item]) => [
      key,
      key === "hovertemplate" || key === "texttemplate" ? item : escaped(item),
    ]),
  );
}

/** A plot is printed as it was drawn, so the style sheet shrinks it. @param {Element} plot */
function fitToPaper(plot) {
  if (!(plot instanceof HTMLElement)) return;
  const drawn = plot.querySelector(".main-svg")?.getAttribute("width");
  if (drawn) plot.style.setProperty("--drawn-width", drawn);
}

addEventListener("beforeprint", () => {
  for (const plot of document.querySelectorAll(".js-plotly-plot")) fitToPaper(plot);
});

/**
 * Draws or redraws. A line break in a label is \n.
 * @param {HTMLElement} target
 * @param {Plot} plot
 * @returns {Promise<unknown>}
 */
export function draw(target, { traces, layout }) {
  const styled = escaped({ template: TEMPLATE, ...layout });
  const drawn = Plotly.react(target, escaped(traces), styled, CONFIG);
  fitToPaper(target);
  return drawn;
}

/** Frees the plots inside an element that is about to go. @param {HTMLElement} parent */
export function release(parent) {
  for (const plot of parent.querySelectorAll(".js-plotly-plot")) Plotly.purge(plot);
}

/** @param {string} title with its unit @param {Spec} more @returns {Spec} */
export function axis(title, more = {}) {
  return { title: { text: title }, ...more };
}

/**
 * @param {number[]} x @param {number[]} y @param {string} name @param {string} colour
 * @param {Spec} style of the line
 * @returns {Spec}
 */
export function line(x, y, name, colour, style = {}) {
  return { x, y, name, mode: "lines", line: { color: colour, width: 2, ...style } };
}

/**
 * @param {(number | string)[]} x @param {(number | string)[]} y @param {string} name
 * @param {string} colour @param {Spec} style of the markers
 * @returns {Spec}
 */
export function points(x, y, name, colour, style = {}) {
  return { x, y, name, mode: "markers", marker: { color: colour, size: 7, ...style } };
}

/**
 * The area between two curves.
 * @param {number[]} x @param {number[]} low @param {number[]} high @param {string} colour
 * @returns {Spec}
 */
export function band(x, low, high, colour) {
  return {
    x: [...x, ...x.toReversed()],
    y: [...low, ...high.toReversed()],
    mode: "none",
    fill: "toself",
    fillcolor: faded(colour),
    hoverinfo: "skip",
    showlegend: false,
  };
}

/**
 * A dashed line across the plot, for a layout's shapes.
 * @param {"x" | "y"} on the axis that the value is on @param {number} value @param {string} text
 * @param {string} colour
 * @returns {Spec}
 */
export function limit(on, value, text, colour = INK) {
  const anchors =
    on === "x" ? { xanchor: "left", yanchor: "top" } : { xanchor: "right", yanchor: "bottom" };
  const across = on === "x" ? "y" : "x";
  return {
    type: "line",
    [`${on}0`]: value,
    [`${on}1`]: value,
    [`${across}ref`]: "paper",
    [`${across}0`]: 0,
    [`${across}1`]: 1,
    line: { color: colour, width: 1.5, dash: "dash" },
    label: {
      text,
      textposition: "end",
      textangle: 0,
      ...anchors,
      font: { size: 12, color: colour },
    },
  };
}
