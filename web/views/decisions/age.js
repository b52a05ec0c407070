/** The shortest safe ageing cycle. */
import { counted, fixed } from "remelt/lib/format.js";
import { holdsFigures, windowFigures } from "remelt/views/decisions/age_window.js";
import { asked } from "remelt/views/decisions/parts.js";
import { openLimits } from "remelt/views/strength/words.js";

/** @import { Result } from "remelt/lib/result.js" */
/** @import { Tile, View } from "remelt/lib/show.js" */

const NAMES = ["heat", "specimen", "load", "spec"];
const CYCLE = ["ageing_C", "ageing_h", "latest_h", "p_pass", "Rp02_pred", "Rp02_low", "Rp02_high"];
const BEST = ["chemistry", "best_p_pass", "best_C", "best_h"];

/** @param {Result} result @param {number} unsafe @returns {string} */
function refusalOf(result, unsafe) {
  const { rows } = result;
  const confidence = result.number("confidence");
  const whom =
    rows.total === 1 ? "this heat" : `${fixed(unsafe)} of ${counted(rows.total, "heat")}`;
  if (result.number("failed_analyses") > 0) {
    return `No safe cycle for ${whom}, and no cycle mends a chemistry that fails the spec.`;
  }
  // Never rounded up to the confidence that it misses.
  const best = Math.min(rows.summary("best_p_pass")?.min ?? 0, confidence - 1e-4);
  const whose = unsafe === 1 ? "its" : "the weakest one's";
  return `No safe cycle for ${whom}: ${whose} best chance is ${fixed(100 * best, 2)} %, and ${asked(confidence)} is asked.`;
}

/** @param {Result} result @param {number} safe @returns {string} */
function answerOf(result, safe) {
  const { rows } = result;
  if (safe === 0) return "No cycle was found, as no row could be used.";
  const [celsius, hours] = [rows.summary("ageing_C"), rows.summary("ageing_h")];
  const heats = counted(rows.total, "heat");
  const some = safe < rows.total ? `${fixed(safe)} of ${heats}` : `the ${heats}`;
  const passing = `a chance of at least ${asked(result.number("confidence"))} to pass`;
  if (celsius?.min !== celsius?.max || hours?.min !== hours?.max) {
    return `Each of ${some} has a cycle with ${passing}; the longest holds for ${hours?.max} h.`;
  }
  const whom = rows.total === 1 ? "the heat" : `each of ${some}`;
  return `Age at ${celsius?.min} °C for ${hours?.min} h: ${whom} has ${passing}.`;
}

/** @param {Result} result @param {number} safe @param {number} unsafe @returns {Tile[]} */
function tilesOf({ rows }, safe, unsafe) {
  const strength = rows.summary("Rp02_pred");
  if (rows.total > 1 || !strength) {
    return [
      { label: "Safe cycle", value: fixed(safe), unit: `of ${counted(rows.total, "heat")}` },
      { label: "No safe cycle", value: fixed(unsafe) },
    ];
  }
  const [low, high] = ["Rp02_low", "Rp02_high"].map((name) => fixed(rows.summary(name)?.min));
  return [
    { label: "Temperature", value: String(rows.number("ageing_C")), unit: "°C" },
    {
      label: "Shortest hold",
      value: String(rows.number("ageing_h")),
      unit: "h",
      hint: `safe up to ${rows.number("latest_h")} h`,
    },
    {
      label: "Rp0.2",
      value: fixed(strength.min),
      unit: "MPa",
      hint: `90 % interval ${low} to ${high}`,
    },
  ];
}

/** @param {Result} result @returns {View} */
export function ageView(result) {
  const { rows } = result;
  const safe = rows.summary("ageing_h")?.count ?? 0;
  const unsafe = rows.summary("best_p_pass")?.count ?? 0;
  const failed = result.number("failed_analyses");
  const open = openLimits(result);
  const isTrained = result.text("model") !== "built-in physics";
  const detail = [
    result.text("spec") && `Spec: ${result.text("spec")}.`,
    safe > 0 && "A hold counts from when the metal is at temperature.",
    safe > 0 && "The shortest cycle lies on the edge of the window: allow for the oven's scatter.",
    result.text("confidence_for") &&
      "The confidence holds for each heat of a load. The chance that all pass is lower.",
    failed > 0 &&
      `The chemistry fails the spec in ${counted(failed, "row")}. To age for strength alone, give minima in place of the spec.`,
    open,
    !isTrained && "The physics alone has a wide interval, which a model from your tests narrows.",
  ];
  const sound = safe < rows.total || open ? "doubtful" : "good";
  return {
    title: "Ageing cycle",
    answer: unsafe > 0 ? refusalOf(result, unsafe) : answerOf(result, safe),
    detail: detail.filter(Boolean).join(" "),
    verdict: unsafe > 0 || safe === 0 ? "bad" : sound,
    tiles: tilesOf(result, safe, unsafe),
    ...(rows.total > 1 &&
      rows.total <= 12 && { overview: rows.select([...NAMES, ...CYCLE, ...BEST]) }),
    figures: [...windowFigures(result), ...holdsFigures(rows)],
  };
}
