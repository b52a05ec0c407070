/** The reports of predict and curve. */
import { chance, counted, fixed, shortened, significant } from "remelt/lib/format.js";
import { ageingFigures, tensileFigures } from "remelt/views/strength/curves.js";
import { distributionFigures, intervalFigures, logFigures } from "remelt/views/strength/heats.js";
import { explanationFigures } from "remelt/views/strength/mechanisms.js";
import { weightFigures } from "remelt/views/strength/weight.js";
import * as words from "remelt/views/strength/words.js";

/** @import { Result, Table } from "remelt/lib/result.js" */
/** @import { Tile, View } from "remelt/lib/show.js" */

const { interval, shown, STRENGTHS } = words;

/** More heats than this would push the pictures off the first screen. */
const MOST_LISTED = 8;
const LIST = new Intl.ListFormat("en-GB");

/** @param {Table} heats @param {number} row @returns {Tile[]} */
function strengthTiles(heats, row = 0, whose = "") {
  return STRENGTHS.map((strength) => ({
    label: `${shown(strength)}${whose}`,
    value: fixed(heats.number(`${strength}_pred`, row)),
    unit: "MPa",
    hint: `90 % interval ${interval(heats, strength, row)}`,
  }));
}

/** @param {Table} heats @returns {string} the name of the first */
function nameOf(heats) {
  return shortened(heats.texts("name")[0] ?? "", 48);
}

/** @param {Table} heats @returns {string} */
function yieldOf(heats, row = 0) {
  const value = fixed(heats.number("Rp02_pred", row));
  return `${value} MPa (90 % interval ${interval(heats, "Rp02", row)})`;
}

/** @param {Result} result @returns {string} */
function strengthAnswer(result) {
  const heats = result.table("weakest");
  const { count = 0, min, max } = result.rows.summary("Rp02_pred") ?? {};
  if (count <= 1) return `Heat ${nameOf(heats)} should reach an Rp0.2 of ${yieldOf(heats)}.`;
  const over = counted(count, result.table("log").length > 0 ? "probe result" : "heat");
  const range = `Predicted Rp0.2 runs from ${fixed(min)} to ${fixed(max)} MPa over ${over}`;
  return `${range}; the weakest is ${nameOf(heats)}, with a 90 % interval of ${interval(heats, "Rp02")} MPa.`;
}

/** Several are not named, since each heat has only one. @param {Result} result @returns {string} */
function specOf(result) {
  const names = result.text("spec");
  const hasOwn = result.rows.has("spec") && !words.option(result, "--spec");
  if (hasOwn && names.includes(", ")) return "their own specs";
  const named = shortened(names, 64);
  return named.startsWith("at least") ? `the limits (${named})` : named || "the specification";
}

/** Nothing if no heat was judged. @param {Result} result @returns {Partial<View>} */
function judgement(result) {
  const [pass = 0, doubtful = 0, fail = 0] = ["pass", "doubtful", "fail"].map(
    (verdict) => result.number(`heats_${verdict}`) || 0,
  );
  const judged = pass + doubtful + fail;
  if (judged === 0) return {};
  const heats = result.table("weakest");
  // With a log, a heat has a row for each probe.
  const all = result.table("log").length > 0 ? judged : result.rows.total;
  const isSure = doubtful === 0 && judged === all;
  const verdict = fail > 0 ? "bad" : isSure ? "good" : "doubtful";
  const spec = specOf(result);
  if (all > 1 || !heats.texts("verdict")[0]) {
    const tally = [
      { count: pass, one: "should pass", many: "should pass" },
      { count: doubtful, one: "is in doubt", many: "are in doubt" },
      { count: fail, one: "should fail", many: "should fail" },
      { count: all - judged, one: "has no verdict", many: "have no verdict" },
    ]
      .filter(({ count }) => count > 0)
      .map(({ count, one, many }, place) => {
        const whole = place === 0 ? ` of ${counted(all, "heat")}` : "";
        return `${fixed(count)}${whole} ${count === 1 ? one : many}`;
      });
    return { verdict, answer: `Against ${spec}, ${LIST.format(tally)}.` };
  }
  const lead = `Heat ${nameOf(heats)}`;
  const chemistry = heats.texts("chemistry")[0];
  if (chemistry === "fails") return { verdict, answer: `${lead} fails ${spec} on its chemistry.` };
  const outcome = fail > 0 ? "should fail" : pass > 0 ? "should meet" : "may or may not meet";
  const odds = Number.isFinite(heats.number("p_pass"))
    ? `: its pass chance is ${chance(heats.number("p_pass"))}`
    : "";
  const unseen =
    heats.texts("verdict")[0] === "pass" && doubtful > 0 ? ", but a probe has no result" : "";
  const open = chemistry === "incomplete" ? ", and its analysis leaves a limit open" : unseen;
  return { verdict, answer: `${lead} ${outcome} ${spec}${odds}${open}.` };
}

/** @param {Result} result @returns {View} */
export function predictView(result) {
  const heats = result.table("weakest");
  const count = result.rows.summary("Rp02_pred")?.count ?? 0;
  const whose = count > 1 ? ` of heat ${shortened(nameOf(heats))}` : "";
  const tiles = strengthTiles(heats, 0, whose);
  const strengths = STRENGTHS.flatMap((name) => [`${name}_pred`, `${name}_low`, `${name}_high`]);
  const listed = [
    "name",
    ...(heats.has("p_pass") ? ["verdict", "p_pass", "chemistry"] : []),
    ...strengths,
  ];
  const assumed = result.text("assumed");
  const details = [
    assumed && `Typical values are assumed for: ${assumed}.`,
    words.openLimits(result),
    words.source(result),
  ].filter(Boolean);
  const [note] = result.rows.total === 1 ? result.rows.texts("notes") : [];
  if (note) details.unshift(`Note: ${note}.`);
  if (heats.has("p_pass")) {
    const hint = heats.texts("chemistry")[0] === "fails" ? "its chemistry fails" : "";
    const lowest = count > 1 ? "Lowest pass chance" : "Pass chance";
    tiles.push({ label: lowest, value: chance(heats.number("p_pass")), hint });
    details.push(
      "A heat is in doubt unless it passes, or fails, with a chance of 95\u00a0% or more.",
    );
  }
  if (heats.number("more_h") > 0) {
    const hint = `from ${significant(heats.number("more_h"))} h more at ${fixed(heats.number("soak_C"))} °C`;
    tiles.push({
      label: "Rp0.2 still to gain",
      value: fixed(heats.number("Rp02_gain")),
      unit: "MPa",
      hint,
    });
  }
  return {
    title: "Predicted strength",
    answer: strengthAnswer(result),
    detail: details.join(" "),
    tiles,
    ...judgement(result),
    ...(count > 1 && count <= MOST_LISTED ? { overview: heats.select(listed) } : {}),
    figures: [
      ...(count > heats.length ? distributionFigures(result.rows) : []),
      ...intervalFigures(result),
      ...logFigures(result),
      ...explanationFigures(result),
      ...ageingFigures(result),
      ...tensileFigures(result),
      ...weightFigures(result),
    ],
  };
}

/** @param {Table} curve of one heat @returns {string} */
function ageingAnswer(curve) {
  const yields = curve.numbers("Rp02_pred");
  const peak = yields.indexOf(Math.max(...yields));
  const lead = `Heat ${nameOf(curve)} ends at an Rp0.2 of ${yieldOf(curve, -1)}`;
  if (fixed(yields[peak]) === fixed(yields.at(-1))) return `${lead}, its highest so far.`;
  const hold = curve.number("hold_h", peak);
  const when =
    hold > 0
      ? `${significant(hold, 2)} h of ageing`
      : `${significant(curve.number("time_h", peak), 2)} h`;
  return `${lead}, past a peak of ${fixed(yields[peak])} MPa after about ${when}.`;
}

/** @param {Result} result @returns {View} */
export function curveView(result) {
  const heats = result.table("ageing").groups("name");
  const first = heats[0]?.[1] ?? result.table("ageing");
  const menus =
    heats.length > 1 ? ` The menus hold the first ${heats.length} heats with a result.` : "";
  const shared = { detail: words.source(result) + menus, tiles: strengthTiles(first, -1) };
  if (words.option(result, "--stress-strain")) {
    const tensile = fixed(first.number("Rm_pred", -1));
    const answer = `Heat ${nameOf(first)} should yield at ${yieldOf(first, -1)} and harden to ${tensile} MPa.`;
    return { title: "Stress-strain curves", answer, ...shared, figures: tensileFigures(result) };
  }
  const figures = [...ageingFigures(result), ...tensileFigures(result)];
  return { title: "Ageing curves", answer: ageingAnswer(first), ...shared, figures };
}
