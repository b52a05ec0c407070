/** The shortest safe ageing cycle. */
import { chance, counted, fixed } from "remelt/lib/format.js";
import { holdsFigures, windowFigures } from "remelt/views/decisions/age_window.js";
import { asked } from "remelt/views/decisions/parts.js";

/** @import { Result, Summary } from "remelt/lib/result.js" */
/** @import { Tile, View } from "remelt/lib/show.js" */

const NAMES = ["heat", "specimen", "load", "spec"];
const CYCLE = ["ageing_C", "ageing_h", "latest_h", "p_pass", "Rp02_pred", "Rp02_low", "Rp02_high"];
const BEST = ["chemistry", "best_p_pass", "best_C", "best_h"];
const CAVEATS = /^(The chemistry fails|The analysis leaves|The confidence holds)/;

/** @param {Summary | undefined} summary @returns {string} */
function span(summary) {
  return summary?.min === summary?.max ? `${summary?.min}` : `${summary?.min} to ${summary?.max}`;
}

/** @param {Result} result @param {number} safe @param {number} unsafe @returns {string} */
function answerOf(result, safe, unsafe) {
  const { rows } = result;
  const wanted = asked(result.number("confidence"));
  const heats = counted(rows.total, "heat");
  if (unsafe > 0) {
    const whom = rows.total === 1 ? "this heat" : `${fixed(unsafe)} of ${heats}`;
    const best = chance(rows.summary("best_p_pass")?.min);
    const whose = unsafe === 1 ? "its best chance" : "the weakest one's best chance";
    return `No safe cycle for ${whom}: ${whose} is ${best}, and ${wanted} is asked.`;
  }
  if (safe === 0) return "No cycle was found, as no row could be used.";
  const [celsius, hours] = [rows.summary("ageing_C"), rows.summary("ageing_h")];
  const some = safe < rows.total ? `${fixed(safe)} of ${heats}` : `the ${heats}`;
  const whom = rows.total === 1 ? "the heat has" : `each of ${some} has`;
  return celsius?.min === celsius?.max && hours?.min === hours?.max
    ? `Age at ${span(celsius)} °C for ${span(hours)} h: ${whom} a chance of at least ${wanted} to pass.`
    : `With its own hold of ${span(hours)} h at ${span(celsius)} °C, ${whom} a chance of at least ${wanted} to pass.`;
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
    { label: "Temperature", value: span(rows.summary("ageing_C")), unit: "°C" },
    {
      label: "Shortest hold",
      value: span(rows.summary("ageing_h")),
      unit: "h",
      hint: `safe up to ${span(rows.summary("latest_h"))} h`,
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
  const caveats = result.notes.filter((note) => CAVEATS.test(note));
  const isOpen = caveats.some((note) => note.startsWith("The analysis"));
  const isTrained = result.text("model") !== "built-in physics";
  const detail = [
    result.text("spec") && `Spec: ${result.text("spec")}.`,
    safe > 0 && "A hold counts from when the metal is at temperature.",
    safe > 0 && "The shortest cycle lies on the edge of the window: allow for the oven's scatter.",
    ...caveats,
    !isTrained && "The physics alone has a wide interval, which a model from your tests narrows.",
  ];
  const sound = safe < rows.total || isOpen ? "doubtful" : "good";
  return {
    title: "Ageing cycle",
    answer: answerOf(result, safe, unsafe),
    detail: detail.filter(Boolean).join(" "),
    verdict: unsafe > 0 || safe === 0 ? "bad" : sound,
    tiles: tilesOf(result, safe, unsafe),
    ...(rows.total > 1 &&
      rows.total <= 12 && { overview: rows.select([...NAMES, ...CYCLE, ...BEST]) }),
    figures: [...windowFigures(result), ...holdsFigures(rows)],
  };
}
