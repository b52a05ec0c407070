/** Which view shows each command's result. */
import { CASTING_VIEWS } from "remelt/views/casting.js";
import { DECISION_VIEWS } from "remelt/views/decisions.js";
import { STRENGTH_VIEWS } from "remelt/views/strength.js";

/** @import { Result } from "remelt/lib/result.js" */
/** @import { View } from "remelt/lib/show.js" */

/** @type {Record<string, (result: Result) => View>} */
const VIEWS = { ...STRENGTH_VIEWS, ...CASTING_VIEWS, ...DECISION_VIEWS };

/** @param {Result} result @returns {View} */
export function viewOf(result) {
  const view = VIEWS[result.command];
  if (!view) throw new Error(`there is no view of ${result.command}`);
  return view(result);
}
