/** The fields that several pages have. */
import { SPECS } from "remelt/workbench/api.js";
import { fold, group, Menu, NumberField, row, TextField } from "remelt/workbench/fields.js";
import { Source } from "remelt/workbench/source.js";

/** @import { Draft } from "remelt/workbench/draft.js" */
/** @import { Field } from "remelt/workbench/fields.js" */

/** Each step's label and unit, by its column. */
export const PROCESS = /** @type {const} */ ({
  solution_C: ["Solution", "°C"],
  quench_K_s: ["Quench", "K/s"],
  natural_ageing_h: ["Storage", "h"],
  ramp_h: ["Heat-up", "h"],
  ageing_C: ["Ageing", "°C"],
  ageing_h: ["Hold", "h"],
});

export const HEATS_HINT = "CSV or Excel, a row for each heat, with Mg and Si in wt%.";

/**
 * @param {Record<string, string>} values at the start, by column @param {string} empty
 * @returns {Record<string, Field>}
 */
export function processFields(values, empty) {
  const steps = Object.entries(PROCESS).filter(([column]) => column in values);
  return Object.fromEntries(
    steps.map(([column, [label, unit]]) => [
      column,
      new NumberField(label, { unit, empty, value: values[column] }),
    ]),
  );
}

/** Values that replace a table's columns. @param {string[]} columns */
export function processForAll(columns) {
  const fields = processFields(Object.fromEntries(columns.map((key) => [key, ""])), "as in file");
  return {
    node: fold("One process for every heat", row(...Object.values(fields))),
    /** @param {Draft} draft */
    write(draft) {
      for (const [column, field] of Object.entries(fields)) draft.set(column, field);
    },
  };
}

/** Tables that go with the heats or tests. @param {{histories: boolean}} takes */
export function furtherTables({ histories }) {
  const join = new Source("Tables to join", {
    multiple: true,
    paste: true,
    hint: "Matched by heat, such as the cycles beside the analyses.",
  });
  const match = new Menu("Match heat names", { "": "Exactly", loose: "Loosely: 417-A is 0417" });
  const history = new Source("Thermal histories", {
    paste: true,
    hint: "Columns heat, time_h and T_C. They replace the heat-up and ageing.",
  });
  return {
    node: fold("Further tables", join, match, histories && history),
    /** @param {Draft} draft */
    write(draft) {
      join.write(draft, "join");
      draft.option("match", match);
      history.write(draft, "history");
    },
  };
}

/** What narrows or replaces a temper's minima. @param {string} [wall] @param {string} [empty] */
export function minimaFields(wall, empty) {
  const about = /^the wall is|has no minima for this wall/;
  const fields = {
    wall_mm: new NumberField("Wall", { unit: "mm", value: wall, empty, about }),
    min_rp02: new NumberField("Least Rp0.2", { unit: "MPa", about: /^the minimum of Rp0/ }),
    min_rm: new NumberField("Least Rm", { unit: "MPa", about: /^the minimum of Rm/ }),
    edition: new TextField("Edition", { empty: "strictest" }),
    form: new TextField("Product form", { empty: "strictest" }),
  };
  const { wall_mm: _, ...own } = fields;
  const standards = new Source("Your own standards", {
    hint: "These go before the built-in ones.",
  });
  return {
    fields,
    standards,
    more: fold("Own limits, edition, form", row(...Object.values(own)), standards),
  };
}

/** @param {{none: string, spec?: string, wall?: string}} start `none` is what no spec means */
export function specFields({ none, spec, wall }) {
  const about = /^the spec |needs a spec|^say what the heats must meet/;
  const first = { "": none, ...(spec && { [spec]: spec }) };
  const menu = new Menu("Alloy and temper", first, { value: spec, about });
  SPECS.then((names) => {
    const chosen = menu.value();
    menu.control.replaceChildren();
    menu.add("", none);
    for (const name of names) menu.add(name);
    menu.control.value = chosen;
  });
  const { fields, standards, more } = minimaFields(wall, spec ? "any" : "as in file");
  return {
    node: group("Must meet", row(menu, fields.wall_mm), more),
    /** @param {Draft} draft */
    write(draft) {
      for (const [name, field] of Object.entries({ spec: menu, ...fields }))
        draft.option(name, field);
      standards.write(draft, "standards");
    },
  };
}
