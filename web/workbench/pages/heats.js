/** The strength of each heat, against what it must meet. */
import {
  furtherTables,
  HEATS_HINT,
  PROCESS,
  processForAll,
  specFields,
} from "remelt/workbench/common_fields.js";
import { fold } from "remelt/workbench/fields.js";
import { jobPage } from "remelt/workbench/job_page.js";
import { ModelField, STRENGTH_MODELS } from "remelt/workbench/models.js";
import { Source } from "remelt/workbench/source.js";
import { TableSource } from "remelt/workbench/table_source.js";

export function heatsPage() {
  const heats = new TableSource("Heats", { example: "ordered_heats.csv", hint: HEATS_HINT });
  const further = furtherTables({ histories: true });
  const spec = specFields({ none: "As in file" });
  const process = processForAll(Object.keys(PROCESS));
  const log = new Source("Logger file", {
    paste: true,
    hint: "It replaces the heat-up and ageing.",
  });
  const model = new ModelField(STRENGTH_MODELS);
  return jobPage({
    command: "predict",
    action: "Judge the heats",
    parts: [heats, spec.node, process.node, further.node, fold("Oven log", log), model],
    isExample: () => heats.isExample,
    write(draft) {
      heats.write(draft, "heats");
      log.write(draft, "log");
      for (const part of [further, spec, process, model]) part.write(draft);
    },
  });
}
