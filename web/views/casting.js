import { castView } from "remelt/views/casting/cast.js";
import { scheilView } from "remelt/views/casting/scheil.js";
import { sdasView } from "remelt/views/casting/sdas.js";
import { studyView } from "remelt/views/casting/study.js";

/** @import { Result } from "remelt/lib/result.js" */
/** @import { View } from "remelt/lib/show.js" */

/** @type {Record<string, (result: Result) => View>} */
export const CASTING_VIEWS = {
  cast: castView,
  sdas: sdasView,
  scheil: scheilView,
  "study sdas": studyView,
};
