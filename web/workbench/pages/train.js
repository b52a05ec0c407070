/** A plant's own model, from its tensile tests or measured sections. */
import { element } from "remelt/lib/dom.js";
import { call, upload } from "remelt/workbench/api.js";
import { furtherTables } from "remelt/workbench/common_fields.js";
import { TextField } from "remelt/workbench/fields.js";
import { jobPage } from "remelt/workbench/job_page.js";
import { SDAS_MODELS, STRENGTH_MODELS } from "remelt/workbench/models.js";
import { TableSource } from "remelt/workbench/table_source.js";

export function trainPage() {
  const tests = new TableSource("Tests", {
    example: "simulated_plant.csv",
    hint: "Heats with Rp02_MPa or Rm_MPa; or cast sections with sdas_measured_um.",
  });
  const further = furtherTables({ histories: true });
  const held = new TextField("Hold out together by", {
    empty: "heat",
    hint: "Tests that share this column never check each other.",
    about: /--group/,
  });
  return jobPage({
    command: "train",
    action: "Train a model",
    invitation:
      "Press “Train a model” to learn from the example, a simulated plant, or give your own tests. " +
      "You get the error on held-out heats, and a model for the other pages.",
    parts: [tests, held, further.node],
    isExample: () => tests.isExample,
    write(draft) {
      tests.write(draft, "tests");
      further.write(draft);
      draft.option("group", held);
    },
    async keep({ product }, result, isExample) {
      if (!product) return null;
      const file = upload(product.name, await (await call(`/api/files/${product.id}`)).blob());
      const shelf = result.text("law") ? SDAS_MODELS : STRENGTH_MODELS;
      const origin = isExample ? "the simulated plant" : Object.fromEntries(result.options).TESTS;
      file.isExample = isExample;
      shelf.add(file, `from ${origin}`);
      const use = element("button", { type: "button", class: "button" }, "Use this model");
      use.addEventListener("click", () => shelf.choose(file));
      shelf.addEventListener("change", () => {
        use.textContent = shelf.chosen === file ? "✓ In use" : "Use this model";
      });
      return use;
    },
  });
}
