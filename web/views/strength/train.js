/** The reports of train and evaluate, for tensile tests and for measured sections. */
import { counted, fixed } from "remelt/lib/format.js";
import { errorFigure, learningFigures, parityFigures } from "remelt/views/strength/scores.js";
import { weightFigures } from "remelt/views/strength/weight.js";
import { shown, withText } from "remelt/views/strength/words.js";

/** @import { Result } from "remelt/lib/result.js" */
/** @import { View } from "remelt/lib/show.js" */

/** @param {Result} result @returns {View} */
export function trainView(result) {
  const isSdas = result.rows.has("rmse_um");
  const [by, column, unit] = isSdas
    ? ["quantity", "rmse_um", "µm"]
    : ["strength", "rmse_MPa", "MPa"];
  const scores = result.rows.groups(by).map(([quantity, rows]) => ({
    name: shown(quantity),
    own: withText(rows, "method", "default"),
    physics: fixed(withText(rows, "method", "physics").number(column), 1),
  }));
  const { name = "", own = result.rows, physics = "" } = scores[0] ?? {};
  const simulated = result.text("data") === "simulated" ? "simulated " : "";
  const tests = counted(own.number("n"), `${simulated}${isSdas ? "section" : "test"}`);
  const learns = result.text("default_method") !== "physics";
  const error = `${fixed(own.number(column), 1)} ${unit} (RMSE)`;
  const answer = learns
    ? `On groups held out of ${tests}, the model misses ${name} by ${error}, against ${physics} for the physics alone.`
    : result.rows.texts("method").includes("calibrated")
      ? `Learning from ${tests} does not clearly beat the physics, which misses ${name} by ${physics} ${unit} (RMSE).`
      : `With ${tests} of one group, no learning can be scored; the physics misses ${name} by ${error}.`;
  return {
    title: result.command === "train" ? "A trained model" : "The error of each method",
    answer,
    detail: learns
      ? `The default method is ${result.text("default_method")}; the notes give its lead and how sure that is.`
      : "The default method stays physics. Tests of more heats may change that; the notes say why.",
    ...(learns ? {} : { verdict: "doubtful" }),
    tiles: scores.flatMap(({ name, own, physics }) => [
      {
        label: `RMSE of ${name}`,
        value: fixed(own.number(column), 1),
        unit,
        hint: `physics alone ${physics}`,
      },
      {
        label: `${name} within its interval`,
        value: fixed(100 * own.number("coverage")),
        unit: "%",
        hint: "the aim is 90",
      },
    ]),
    figures: [
      ...parityFigures(result, unit),
      errorFigure(result.rows, by, column, unit),
      ...learningFigures(result, unit),
      ...weightFigures(result),
    ],
  };
}
