/** Names, colours and phrases that the strength reports share. */
import { BLUE, GREEN, GREY, INK, ORANGE, PURPLE } from "remelt/lib/colours.js";
import { counted, fixed } from "remelt/lib/format.js";

/** @import { Result, Table } from "remelt/lib/result.js" */

export const STRENGTHS = ["Rp02", "Rm"];

/** @param {string} strength as columns name it @returns {string} */
export function shown(strength) {
  return strength.replace("Rp02", "Rp0.2");
}

/** @type {Record<string, {colour: string, dash: string, symbol: string}>} */
const METHODS = {
  physics: { colour: ORANGE, dash: "dash", symbol: "square" },
  xgboost: { colour: PURPLE, dash: "dot", symbol: "triangle-up" },
  blend: { colour: GREEN, dash: "dashdot", symbol: "diamond" },
  calibrated: { colour: BLUE, dash: "solid", symbol: "circle" },
  default: { colour: INK, dash: "solid", symbol: "circle" },
};

export const METHOD_NAMES = ["physics", "xgboost", "blend", "calibrated"];

/** @param {string} method @returns {{colour: string, dash: string, symbol: string}} */
export function styleOf(method) {
  return METHODS[method] ?? { colour: GREY, dash: "longdash", symbol: "x" };
}

/** @param {Table} table @param {string} column @param {string} text @returns {Table} */
export function withText(table, column, text) {
  const texts = table.texts(column);
  return table.where((row) => texts[row] === text);
}

/** "153 to 245". @param {Table} table @param {string} strength @returns {string} */
export function interval(table, strength, row = 0) {
  const ends = ["low", "high"].map((end) => fixed(table.number(`${strength}_${end}`, row)));
  return ends.join(" to ");
}

/** Empty if it was not given. @param {Result} result @param {string} name @returns {string} */
export function option(result, name) {
  return result.options.find(([given]) => given === name)?.[1] ?? "";
}

/** Empty unless an analysis lacks an element that its spec limits. @param {Result} result @returns {string} */
export function openLimits(result) {
  const count = result.number("incomplete_analyses");
  return count > 0
    ? `The analysis leaves a limit open in ${counted(count, "row")}, where the pass chance is for strength alone.`
    : "";
}

/** What a prediction rests on. @param {Result} result @returns {string} */
export function source(result) {
  const method = result.table("weakest").texts("method")[0] ?? option(result, "--method");
  if (option(result, "--model") && method !== "physics") {
    return `From your model ${result.text("model")}${method && `, by the method ${method}`}.`;
  }
  return "From the physics alone: a model trained on your own tests can narrow the interval.";
}
