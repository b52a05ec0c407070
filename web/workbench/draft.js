/** A request as a form writes it, which remembers the field behind each of its parts. */
import { Fault } from "remelt/workbench/fields.js";

/** @import { Upload } from "remelt/workbench/api.js" */
/** @import { Field } from "remelt/workbench/fields.js" */

export class Draft {
  /** @type {Record<string, string | string[]>} */
  options = {};
  /** @type {Upload[]} */
  files = [];
  /** @type {Record<string, string>} */
  texts = {};
  fields = false;
  /** How an error of each field starts. @type {{start: string, field: Field, keep: boolean}[]} */
  #starts = [];
  /** @type {Field[]} */
  #fields = [];

  /** @param {string} command */
  constructor(command) {
    this.command = command;
  }

  /** Errors that start so are this field's. @param {string} start @param {Field} field */
  trace(start, field, keep = false) {
    this.#starts.push({ start, field, keep });
    this.#fields.push(field);
  }

  /** @param {string} name @param {Field} field @param {string} value none if empty */
  option(name, field, value = field.value()) {
    this.trace(`--${name.replaceAll("_", "-")} ${value}: `, field);
    if (value) this.options[name] = value;
  }

  /** To an option that takes several. @param {string} name @param {string} value */
  append(name, value) {
    this.options[name] = [this.options[name] ?? [], value].flat();
  }

  /** For every row of the table. @param {string} column @param {Field} field */
  set(column, field) {
    const value = field.value();
    this.trace(`--set ${column}: `, field);
    if (value) this.append("set", `${column}=${value}`);
  }

  /** @param {string} option none if empty @param {Upload} file @param {Field} field */
  file(option, file, field) {
    if (this.files.some(({ name }) => name === file.name)) {
      throw new Fault(field, `Another file here is named ${file.name}: rename one of them.`);
    }
    this.files.push(file);
    this.trace(file.name, field, true);
    if (option) this.append(option, file.name);
  }

  /** @param {string} option @param {string} name @param {string} text */
  text(option, name, text) {
    this.options[option] = name;
    this.texts[name] = text;
  }

  /** Empty unless the user's data meet the example's model. @returns {string} */
  caution() {
    const isInvented = this.files.some(({ isExample }) => isExample);
    return isInvented
      ? "Not for real use: the model was trained on the example’s invented tests."
      : "";
  }

  /** The same for two requests that give the same result. @returns {string} */
  signature() {
    return JSON.stringify([
      this.options,
      this.texts,
      this.fields,
      this.files.map(({ serial }) => serial),
    ]);
  }

  /** @param {string} error the job's @returns {Error} a Fault, if one field is to blame */
  blame(error) {
    const text = error.replace(/Name yours with --map .*/s, "Name it under the file’s columns.");
    const traced = this.#starts.find(({ start }) => text.startsWith(start));
    if (traced?.keep) return new Fault(traced.field, text);
    const rest = text.slice(traced?.start.length);
    const field = this.#fields.find(({ traits }) => traits.about?.test(rest)) ?? traced?.field;
    const sentence = rest.replace(
      /^[a-z]+ /,
      (word) => word.charAt(0).toUpperCase() + word.slice(1),
    );
    return field ? new Fault(field, sentence) : new Error(sentence);
  }
}
