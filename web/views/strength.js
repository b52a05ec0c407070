import { calibrateView, parametersView } from "remelt/views/strength/calibrate.js";
import { curveView, predictView } from "remelt/views/strength/predict.js";
import { shiftView } from "remelt/views/strength/shift.js";
import { trainView } from "remelt/views/strength/train.js";

/** @import { Result } from "remelt/lib/result.js" */
/** @import { View } from "remelt/lib/show.js" */

/** @type {Record<string, (result: Result) => View>} */
export const STRENGTH_VIEWS = {
  predict: predictView,
  curve: curveView,
  train: trainView,
  evaluate: trainView,
  calibrate: calibrateView,
  parameters: parametersView,
  "study shift": shiftView,
};
