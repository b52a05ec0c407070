/** The cheapest or greenest charge from a yard, for an order that is typed or given as a file. */
import { element } from "remelt/lib/dom.js";
import { minimaFields, processFields } from "remelt/workbench/common_fields.js";
import {
  aside,
  ConfidenceField,
  fold,
  group,
  Menu,
  NumberField,
  row,
  TextField,
} from "remelt/workbench/fields.js";
import { jobPage } from "remelt/workbench/job_page.js";
import { ModelField, STRENGTH_MODELS } from "remelt/workbench/models.js";
import { Source } from "remelt/workbench/source.js";
import { TableSource } from "remelt/workbench/table_source.js";
import { Toml } from "remelt/workbench/toml.js";

const ELEMENTS = ["Si", "Fe", "Cu", "Mn", "Mg", "Cr", "Zn", "Ti"];
const OBJECTIVES = {
  cost: "Least cost",
  co2: "Least CO2e",
  "post-consumer": "Most post-consumer",
};
const CYCLE = {
  solution_C: "530",
  quench_K_s: "50",
  natural_ageing_h: "4",
  ramp_h: "1",
  ageing_C: "185",
  ageing_h: "5",
};

export function chargePage() {
  const yard = new TableSource("Yard", {
    example: "yard.csv",
    hint: "A row for each lot: analysis, stock, price and yield.",
  });
  const { fields: minima, standards, more } = minimaFields("3", "any");
  const order = {
    metal_kg: new NumberField("Metal", { unit: "kg", value: "20000", required: true }),
    objective: new Menu("Aim", OBJECTIVES),
    alloy: new TextField("Alloy", { value: "6060" }),
    temper: new TextField("Temper", { value: "T6", empty: "chemistry only" }),
    wall_mm: minima.wall_mm,
    confidence: new ConfidenceField("Of all limits together."),
  };
  const cycle = processFields(CYCLE, "typical");
  const limits = ELEMENTS.map((name) => ({
    name,
    min: new NumberField(`Least ${name}`, { unit: "wt%" }),
    max: new NumberField(`Most ${name}`, { unit: "wt%" }),
  }));
  const typed = element(
    "div",
    { class: "stack" },
    group("Order", row(...Object.values(order)), more),
    group("Process", row(...Object.values(cycle))),
    fold(
      "Own limits on chemistry",
      aside("Each replaces the alloy’s."),
      row(...limits.flatMap(({ min, max }) => [min, max])),
    ),
  );
  const file = new Source("Order file", { hint: "TOML, for a heel and every other key." });
  file.node.addEventListener("data", () => {
    typed.hidden = file.files.length > 0;
  });
  const model = new ModelField(STRENGTH_MODELS);
  return jobPage({
    command: "charge",
    action: "Plan the charge",
    parts: [yard, typed, fold("An order file instead", file), model],
    isExample: () => yard.isExample,
    write(draft) {
      yard.write(draft, "yard");
      model.write(draft);
      standards.write(draft, "standards");
      if (file.files.length > 0) return file.write(draft, "order");
      const toml = new Toml(draft, "order");
      toml.keys({ ...order, ...minima, ...cycle });
      toml.line("[limits]");
      for (const { name, min, max } of limits)
        toml.keys({ [`${name}.min`]: min, [`${name}.max`]: max });
    },
  });
}
