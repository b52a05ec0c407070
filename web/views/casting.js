import { castView } from "remelt/views/casting/cast.js";

/** @import { Result } from "remelt/lib/result.js" */
/** @import { View } from "remelt/lib/show.js" */

/** @type {Record<string, (result: Result) => View>} */
export const CASTING_VIEWS = { cast: castView };
