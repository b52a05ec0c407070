/** Lays out a result: the answer, the pictures, the tables, then what it rests on. */
import { element } from "remelt/lib/dom.js";
import { counted, labelOf, significant } from "remelt/lib/format.js";
import { draw, release } from "remelt/lib/plot.js";
import { tableElement } from "remelt/lib/table.js";

/** @import { Plot } from "remelt/lib/plot.js" */
/** @import { Result, Table } from "remelt/lib/result.js" */

/**
 * @typedef {object} Figure
 * @property {string} title
 * @property {string} [caption] how to read it
 * @property {(choice: number, width: number) => Plot} plot its width in pixels
 * @property {{label: string, names: string[]}} [choices] a menu that picks the plot
 * @property {boolean} [wide] takes the page's whole width
 * @property {number} [height] in pixels
 */

/** @typedef {{label: string, value: string, unit?: string, hint?: string}} Tile */

/**
 * @typedef {object} View
 * @property {string} title the job, in a few words
 * @property {string} answer one sentence
 * @property {string} [detail] what the answer rests on, or what to do next
 * @property {"good" | "doubtful" | "bad"} [verdict]
 * @property {Tile[]} [tiles]
 * @property {Table} [overview] a few columns that belong to the answer
 * @property {Figure[]} figures
 */

const VERDICTS = { good: "✓", doubtful: "!", bad: "✕" };

/** @param {Tile} tile @returns {HTMLElement} */
function tileElement({ label, value, unit, hint }) {
  const shown = element("dd", {}, value, unit && element("small", {}, ` ${unit}`));
  const below = hint && element("dd", { class: "aside" }, hint);
  return element("div", { class: "tile" }, element("dt", {}, label), shown, below);
}

/** @param {View} view @param {number} failedRows @returns {HTMLElement} */
export function answerElement(view, failedRows = 0) {
  const verdict = view.verdict === "good" && failedRows > 0 ? "doubtful" : view.verdict;
  const mark = verdict && element("span", { class: "mark" }, VERDICTS[verdict]);
  const failed = `${counted(failedRows, "row")} failed; the notes say why.`;
  return element(
    "section",
    { class: `answer ${verdict ?? ""}` },
    element("h1", {}, mark, view.answer),
    view.detail && element("p", {}, view.detail),
    failedRows > 0 && element("p", { class: "fault" }, failed),
    view.tiles && element("dl", { class: "tiles" }, ...view.tiles.map(tileElement)),
    view.overview && tableElement(view.overview),
  );
}

/** @param {Figure} figure @returns {{node: HTMLElement, paint: () => Promise<unknown>}} */
function figureElement({ title, caption, plot, choices, wide, height }) {
  const canvas = element("div", { class: "plot", role: "group", "aria-label": title });
  if (height) canvas.style.height = `${height}px`;
  const names = choices?.names ?? [];
  const menu = element("select", {}, ...names.map((name) => element("option", {}, name)));
  const paint = () => draw(canvas, plot(Math.max(menu.selectedIndex, 0), canvas.clientWidth));
  menu.addEventListener("change", paint);
  const picker = names.length > 1 && element("label", {}, `${choices?.label} `, menu);
  const node = element(
    "figure",
    { class: wide && "wide" },
    element("header", {}, element("h3", {}, title), picker),
    canvas,
    caption && element("figcaption", {}, caption),
  );
  return { node, paint };
}

/** @param {Table} table @returns {HTMLElement} */
function tableSection(table) {
  const title = table.title || (table.key === "rows" ? "Results" : labelOf(table.key).text);
  return element("section", {}, element("h2", {}, title), tableElement(table));
}

/** @param {Result} result @returns {HTMLElement} */
function basisElement(result) {
  const facts = Object.entries(result.facts).map(([name, fact]) => {
    const { text, unit } = labelOf(name);
    return [text, typeof fact === "number" ? `${significant(fact, 4)} ${unit}` : (fact ?? "–")];
  });
  const pairs = [["command", result.command], ...result.options, ...facts];
  const entries = [...pairs, ["remelt version", result.version]].map(([name, value]) =>
    element("div", {}, element("dt", {}, name), element("dd", {}, value)),
  );
  const notes = result.notes.map((note) => element("li", {}, note));
  return element(
    "section",
    { class: "basis" },
    element("h2", {}, "Inputs, assumptions and model"),
    notes.length > 0 && element("ul", {}, ...notes),
    element("dl", {}, ...entries),
    element("p", { class: "aside" }, "A prediction never replaces the release test."),
  );
}

/** Once the page as it stands has been painted. A hidden tab paints nothing, so it does not wait. */
function onScreen() {
  return new Promise((resolve) => {
    if (document.hidden) setTimeout(resolve);
    else requestAnimationFrame(() => setTimeout(resolve));
  });
}

/**
 * Replaces the target's content. The pictures follow from the top, one in each frame, or all at
 * once for printing; data-drawn is set when every one is there.
 * @param {HTMLElement} target @param {Result} result @param {View} view
 * @param {() => void} [prepare] called before each picture
 * @returns {Promise<void>}
 */
export async function showResult(target, result, view, prepare) {
  const figures = view.figures.map(figureElement);
  const tables = result.tables.filter((table) => !table.forPlotting && table.total > 0);
  const pictures = element("section", { class: "figures" }, ...figures.map(({ node }) => node));
  release(target);
  target.removeAttribute("data-drawn");
  target.replaceChildren(
    answerElement(view, result.failedRows),
    pictures,
    ...tables.map(tableSection),
    basisElement(result),
  );
  const paintNext = () => {
    prepare?.();
    return figures.shift()?.paint();
  };
  const paintRest = () => {
    while (pictures.isConnected && figures.length > 0) paintNext();
  };
  addEventListener("beforeprint", paintRest);
  while (pictures.isConnected && figures.length > 0) {
    await onScreen();
    if (pictures.isConnected) await paintNext();
  }
  removeEventListener("beforeprint", paintRest);
  if (pictures.isConnected) target.setAttribute("data-drawn", "");
}
