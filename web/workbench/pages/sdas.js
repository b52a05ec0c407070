/** The dendrite arm spacing of several melts, for a freezing time, a cooling curve or a field. */
import { element } from "remelt/lib/dom.js";
import { Fault, Menu, NumberField, TextField } from "remelt/workbench/fields.js";
import { jobPage } from "remelt/workbench/job_page.js";
import { ModelField, SDAS_MODELS } from "remelt/workbench/models.js";
import { lastCasting } from "remelt/workbench/pages/casting.js";
import { Source } from "remelt/workbench/source.js";
import { TableSource } from "remelt/workbench/table_source.js";

export function sdasPage() {
  const melts = new TableSource("Melts", {
    example: "timed_melts.csv",
    hint: "A row for each melt, with its elements in wt%.",
  });
  const from = new Menu("Freezing from", {
    table: "The table’s times or rates",
    time: "One freezing time",
    curve: "A cooling curve",
    field: "A simulator’s field",
    casting: "The last casting solved here",
  });
  const time = new NumberField("Liquidus to solidus", { unit: "s", value: "30", required: true });
  const curve = new Source("Cooling curve", {
    required: true,
    paste: true,
    hint: "Time and temperature.",
  });
  const probe = new TextField("Channel", { empty: "the only one", about: /--probe/ });
  const field = new Source("Field", {
    required: true,
    hint: ".vtu, .vti, or points in a CSV file.",
  });
  const array = new TextField("Array of freezing time or rate", {
    empty: "automatic",
    about: /--array/,
  });
  const limit = new NumberField("Largest SDAS allowed", { unit: "µm", about: /--limit/ });
  const kept = new Menu("Each melt’s field", { "": "Only draw it", true: "Offer it for download" });
  const laws = {
    "": "Default: growth restriction",
    coarsening: "Coarsening",
    paper: "The paper’s",
  };
  const law = new Menu("Law", laws, { about: /--law/ });
  const model = new ModelField(SDAS_MODELS);
  /** @type {Record<string, import("remelt/workbench/fields.js").Field[]>} */
  const needs = {
    time: [time],
    curve: [curve, probe],
    field: [field, array, limit, kept],
    casting: [limit, kept],
  };
  const extra = element("div", { class: "stack" });
  from.control.addEventListener("input", () => {
    extra.replaceChildren(...(needs[from.value()] ?? []).map(({ node }) => node));
  });
  addEventListener("casting", () => from.node.dispatchEvent(new Event("input", { bubbles: true })));
  return jobPage({
    command: "sdas",
    action: "Find the SDAS",
    parts: [melts, from, extra, law, model],
    isExample: () =>
      melts.isExample || (from.value() === "casting" && Boolean(lastCasting.isExample)),
    write(draft) {
      const kind = from.value();
      melts.write(draft, kind === "table" || kind === "time" ? "file" : "melts");
      if (draft.options.melts && draft.options.sheet) {
        throw new Fault(melts, "Beside a second file, no sheet can be picked: paste its cells.");
      }
      if (kind === "time") draft.set("solidification_s", time);
      if (kind === "curve") {
        curve.write(draft, "file");
        draft.option("probe", probe);
      }
      if (kind === "field") {
        field.write(draft, "file");
        draft.option("array", array);
      }
      if (kind === "casting") {
        if (!lastCasting.field) throw new Fault(from, "Solve one on the page Casting first.");
        draft.file("file", lastCasting.field, from);
      }
      if (needs[kind]?.includes(limit)) draft.option("limit", limit);
      draft.fields = Boolean(needs[kind]?.includes(kept) && kept.value());
      draft.option("law", law);
      model.write(draft);
    },
  });
}
