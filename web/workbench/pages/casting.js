/** How a part freezes: from an STL file and a form, or from a case file. */
import { element } from "remelt/lib/dom.js";
import { significant } from "remelt/lib/format.js";
import { Result } from "remelt/lib/result.js";
import { runQuickly, upload } from "remelt/workbench/api.js";
import { Draft } from "remelt/workbench/draft.js";
import { fold, group, Menu, NumberField, row } from "remelt/workbench/fields.js";
import { jobPage } from "remelt/workbench/job_page.js";
import { Source } from "remelt/workbench/source.js";
import { quoted, Toml } from "remelt/workbench/toml.js";

/** @import { Upload } from "remelt/workbench/api.js" */

/** The field of the last casting that was solved. @type {{field?: Upload, isExample?: boolean}} */
export const lastCasting = {};

const ANALYSIS = { Si: "7", Mg: "0.35", Fe: "0.12", Cu: "0", Mn: "0", Zn: "0", Ti: "0.1", Cr: "0" };
const MOULDS = { H13: "H13 steel", "grey iron": "Grey iron", copper: "Copper", sand: "Sand" };
const PART_HINT = "A closed STL mesh, with z up.";
const EXAMPLE_STEPS_MM = [6, 12, 24];

/** @param {Toml} toml */
function writeExamplePart(toml) {
  for (const [step, thickness] of EXAMPLE_STEPS_MM.entries()) {
    toml.line("[[part]]");
    toml.line(
      `box = { from_mm = [${40 * step}, 0, 0], to_mm = [${40 * step + 40}, 50, ${thickness}] }`,
    );
  }
  for (const [step, thickness] of EXAMPLE_STEPS_MM.entries()) {
    toml.line("[[probe]]");
    toml.line(`name = "${thickness} mm step"`);
    toml.line(`at_mm = [${40 * step + 20}, 25, ${thickness / 2}]`);
  }
}

/**
 * An STL file does not say its unit, so the part's size in the chosen one stands below it.
 * @param {Source} part @param {Menu} unit
 */
function showSize(part, unit) {
  /** @type {Result | undefined} */
  let reading;
  const show = () => {
    const sizes = reading?.rows.where((at) => reading?.rows.texts("unit")[at] === unit.value());
    const sides = ["x_mm", "y_mm", "z_mm"].map((side) => significant(sizes?.numbers(side)[0]));
    part.hint.textContent = sizes?.length ? `It measures ${sides.join(" × ")} mm.` : PART_HINT;
  };
  unit.control.addEventListener("input", show);
  part.node.addEventListener("data", async () => {
    const { files } = part;
    reading = undefined;
    show();
    if (files.length === 0) return;
    const draft = new Draft("read");
    part.write(draft, "file");
    const { view } = await runQuickly(draft);
    if (view && files === part.files) reading = new Result(view);
    show();
  });
}

export function castingPage() {
  const part = new Source("Part", {
    empty: "Example: a stepped plate",
    hint: PART_HINT,
  });
  const unit = new Menu("Drawn in", { mm: "mm", cm: "cm", m: "m", in: "inches" });
  showSize(part, unit);
  const cell_mm = new NumberField("Cell size", {
    unit: "mm",
    empty: "automatic",
    about: /cell_mm/,
  });
  const melt = Object.fromEntries(
    Object.entries(ANALYSIS).map(([name, value]) => [
      name,
      new NumberField(name, { unit: "wt%", value }),
    ]),
  );
  const pour = {
    pour_C: new NumberField("Poured at", { unit: "°C", value: "720", required: true }),
    fill_s: new NumberField("Filling time", { unit: "s", empty: "starts full" }),
  };
  const mould = {
    material: new Menu("Material", MOULDS),
    initial_C: new NumberField("At the pour", {
      unit: "°C",
      empty: "typical",
      about: /lower initial_C/,
    }),
    wall_mm: new NumberField("Wall", { unit: "mm", empty: "30" }),
    h_W_m2K: new NumberField("Interface h", { unit: "W/m²K", empty: "typical" }),
  };
  const analysis = row(...Object.values(melt));
  analysis.classList.add("narrow");
  const typed = element(
    "div",
    { class: "stack" },
    part.node,
    row(unit, cell_mm),
    group("Melt", analysis, row(...Object.values(pour))),
    group("Mould", row(...Object.values(mould))),
  );
  const file = new Source("Case file", { hint: "TOML, for chills, cores and probes." });
  const meshes = new Source("The STL files that it names", { multiple: true });
  file.node.addEventListener("data", () => {
    typed.hidden = file.files.length > 0;
  });
  return jobPage({
    command: "cast",
    action: "Solve the casting",
    invitation:
      "Press “Solve the casting” to freeze the example, or drop your own part. You get the " +
      "freezing time and the dendrite arm spacing (SDAS) everywhere in it.",
    parts: [typed, fold("A case file instead", file, meshes)],
    isExample: () => part.files.length + file.files.length === 0,
    write(draft) {
      if (file.files.length > 0) {
        file.write(draft, "case");
        meshes.write(draft, "");
        return;
      }
      const toml = new Toml(draft, "case");
      toml.keys({ cell_mm });
      toml.line("[melt]");
      toml.keys({ ...melt, ...pour });
      toml.line("[mould]");
      toml.keys(mould);
      const [mesh] = part.files;
      if (!mesh) return writeExamplePart(toml);
      part.write(draft, "");
      toml.line("[[part]]", part);
      toml.line(`stl = ${quoted(mesh.name)}`, part);
      toml.keys({ unit });
    },
    async keep({ product }, _, isExample) {
      if (!product) return null;
      Object.assign(lastCasting, { field: upload(product.name, product.id), isExample });
      dispatchEvent(new Event("casting"));
      return null;
    },
  });
}
