/** A planned charge. */
import { chance, counted, fixed } from "remelt/lib/format.js";
import { limitsFigures } from "remelt/views/decisions/charge_limits.js";
import { lotsFigures, originsFigure, tradeOffFigures } from "remelt/views/decisions/charge_lots.js";
import { asked, percent } from "remelt/views/decisions/parts.js";

/** @import { Result, Table } from "remelt/lib/result.js" */
/** @import { Tile, View } from "remelt/lib/show.js" */

/** @type {[string, string, string, (value: number) => string][]} */
const TOTALS = [
  ["metal_kg", "Metal", "kg", fixed],
  ["joint_chance", "Joint chance", "", chance],
  ["scrap_share", "Scrap", "", percent],
  ["post_consumer_share", "Post-consumer", "", percent],
  ["cost_per_t", "Cost", "per t", fixed],
  ["co2_kg", "CO2e", "kg", fixed],
];

/** @param {Table} summary @returns {Tile[]} */
function tilesOf(summary) {
  return TOTALS.flatMap(([name, label, unit, shown]) => {
    const [plan, own] = summary.numbers(name);
    if (plan === undefined || Number.isNaN(plan)) return [];
    const hint = own === undefined ? "" : `yard's own: ${shown(own)}`;
    return { label, value: shown(plan), unit, hint };
  });
}

/** @param {Result} result @param {Table} lots @returns {string} */
function answerOf(result, lots) {
  const weights = lots.numbers("charge_kg").filter((kg) => kg > 0);
  const total = weights.reduce((sum, kg) => sum + kg, 0);
  const action =
    total > 0
      ? `Charge ${fixed(total, total < 1000 ? 1 : 0)} kg from ${counted(weights.length, "lot")}`
      : "Add nothing";
  const unchecked = result.text("unchecked");
  const outcome = `a chance of ${chance(result.number("joint_chance"))} to meet`;
  return unchecked
    ? `${action}: the melt has ${outcome} the other limits, but ${unchecked} could not be checked.`
    : `${action}: the melt has ${outcome} all limits.`;
}

/** @param {Result} result @returns {View} */
export function chargeView(result) {
  const lots = result.table("charged");
  const summary = result.table("summary");
  const confidence = result.number("confidence");
  const fallsShort =
    result.text("chance") !== "joint" && summary.number("joint_chance") < confidence;
  const unchecked = result.text("unchecked");
  const leftOut = result.number("lots_without_figures");
  const detail = [
    `${result.rows.title}.`,
    unchecked && "No lot has a figure for those: add the analyses to the yard.",
    fallsShort && `The ${asked(confidence)} holds for each limit alone, not for all together.`,
    leftOut > 0 && `Left out for lack of a figure: ${counted(leftOut, "lot")}. See the notes.`,
  ];
  return {
    title: "Charge",
    answer: answerOf(result, lots),
    detail: detail.filter(Boolean).join(" "),
    verdict: unchecked || fallsShort || result.failedRows > 0 ? "doubtful" : "good",
    tiles: tilesOf(summary),
    figures: [
      ...lotsFigures(lots),
      ...limitsFigures(result),
      ...tradeOffFigures(result.table("trade_off"), summary),
      originsFigure(result.table("origins")),
    ],
  };
}
