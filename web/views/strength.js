/** @import { Result } from "remelt/lib/result.js" */
/** @import { View } from "remelt/lib/show.js" */

/** @type {Record<string, (result: Result) => View>} */
export const STRENGTH_VIEWS = {};
