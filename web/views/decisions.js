import { ageView } from "remelt/views/decisions/age.js";
import { chargeView } from "remelt/views/decisions/charge.js";
import { demoView } from "remelt/views/decisions/demo.js";
import { readView } from "remelt/views/decisions/read.js";

/** @import { Result } from "remelt/lib/result.js" */
/** @import { View } from "remelt/lib/show.js" */

/** @type {Record<string, (result: Result) => View>} */
export const DECISION_VIEWS = { age: ageView, charge: chargeView, demo: demoView, read: readView };
