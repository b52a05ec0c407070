/** The shortest ageing cycle that is safe. */
import {
  furtherTables,
  HEATS_HINT,
  processForAll,
  specFields,
} from "remelt/workbench/common_fields.js";
import { ConfidenceField, group, Menu, NumberField, row } from "remelt/workbench/fields.js";
import { jobPage } from "remelt/workbench/job_page.js";
import { ModelField, STRENGTH_MODELS } from "remelt/workbench/models.js";
import { TableSource } from "remelt/workbench/table_source.js";

/** @param {string} label @param {string} unit @param {string} value */
function bound(label, unit, value) {
  return new NumberField(label, { unit, value, required: true });
}

export function ageingPage() {
  const heats = new TableSource("Heats", { example: "ordered_heats.csv", hint: HEATS_HINT });
  const further = furtherTables({ histories: false });
  const spec = specFields({ none: "As in file" });
  const [coolest, hottest] = [bound("Coolest", "°C", "160"), bound("Hottest", "°C", "200")];
  const [shortest, longest] = [
    bound("Shortest hold", "h", "0.5"),
    bound("Longest hold", "h", "24"),
  ];
  const confidence = new ConfidenceField("That a heat passes.");
  const together = new Menu(
    "A cycle for",
    { "": "Each load", true: "All heats" },
    { hint: "A heat is a load, unless the file says." },
  );
  const process = processForAll(["solution_C", "quench_K_s", "natural_ageing_h", "ramp_h"]);
  const model = new ModelField(STRENGTH_MODELS);
  const oven = group("Oven", row(coolest, hottest, shortest, longest, together, confidence));
  return jobPage({
    command: "age",
    action: "Find the cycle",
    parts: [heats, spec.node, oven, process.node, further.node, model],
    isExample: () => heats.isExample,
    write(draft) {
      heats.write(draft, "heats");
      draft.option("temperature_C", coolest, `${coolest.value()}:${hottest.value()}`);
      draft.option("hours", shortest, `${shortest.value()}:${longest.value()}`);
      draft.option("confidence", confidence);
      draft.option("one_load", together);
      for (const part of [further, spec, process, model]) part.write(draft);
    },
  });
}
