/** Writes a form as a TOML file. */
import { NumberField } from "remelt/workbench/fields.js";

/** @import { Draft } from "remelt/workbench/draft.js" */
/** @import { Field } from "remelt/workbench/fields.js" */

/** JSON's escapes are TOML's, but for the delete character. @param {string} text */
export function quoted(text) {
  return JSON.stringify(text.toWellFormed()).replaceAll("\x7f", "\\u007f");
}

export class Toml {
  /** @type {string[]} */
  #lines = [];

  /** @param {Draft} draft @param {string} option the one that takes this file */
  constructor(draft, option) {
    this.draft = draft;
    this.option = option;
    this.name = `${option}.toml`;
  }

  /** @param {string} text never the user's, unless quoted @param {Field} [field] to blame */
  line(text, field) {
    if (text.startsWith("[")) this.#lines.push("");
    this.#lines.push(text);
    if (field) this.draft.trace(`${this.name}, line ${this.#lines.length}, column 1: `, field);
    this.draft.text(this.option, this.name, `${this.#lines.join("\n").trimEnd()}\n`);
  }

  /** Leaves out the empty ones. @param {Record<string, Field>} fields by key */
  keys(fields) {
    for (const [key, field] of Object.entries(fields)) {
      const value = field.value();
      if (value)
        this.line(`${key} = ${field instanceof NumberField ? value : quoted(value)}`, field);
    }
  }
}
