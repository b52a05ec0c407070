/** The fields of a form: each has a label, a unit, and a place for what is wrong with it. */
import { element } from "remelt/lib/dom.js";

/** @import { Child } from "remelt/lib/dom.js" */

/**
 * @typedef {object} Traits
 * @property {string} [unit]
 * @property {string} [hint]
 * @property {string} [value] at the start
 * @property {string} [empty] what no value means
 * @property {boolean} [required]
 * @property {RegExp} [about] matches the job's errors that are this field's fault
 */

let ids = 0;

/** A mistake in one field. */
export class Fault extends Error {
  /** @param {Field} field @param {string} message */
  constructor(field, message) {
    super(message);
    this.field = field;
  }
}

export class Field {
  /**
   * @param {string} label @param {HTMLInputElement | HTMLSelectElement} control
   * @param {Traits} traits
   */
  constructor(label, control, traits) {
    const id = `field-${++ids}`;
    this.control = control;
    this.traits = traits;
    this.message = element("p", { class: "fault", id: `${id}-fault` });
    this.hint = element("p", { class: "aside", id: `${id}-hint` }, traits.hint);
    control.id = id;
    control.setAttribute("aria-describedby", `${id}-fault ${id}-hint`);
    const unit = traits.unit && element("small", {}, ` ${traits.unit}`);
    const name = element("label", { for: id }, label, unit);
    this.node = element("div", { class: "field" }, name, control, this.message, this.hint);
  }

  /** As the job takes it; empty for none. Throws a Fault. @returns {string} */
  value() {
    const text = this.control.value.trim();
    if (!text && this.traits.required) throw new Fault(this, "Give a value.");
    return text;
  }

  /** @param {string} message */
  showFault(message) {
    this.message.textContent = message;
    this.control.ariaInvalid = "true";
    for (const fold of this.node.closest("form")?.querySelectorAll("details") ?? []) {
      if (fold.contains(this.node)) fold.open = true;
    }
  }
}

/** @param {HTMLElement} form */
export function clearFaults(form) {
  for (const control of form.querySelectorAll("[aria-invalid]")) control.ariaInvalid = null;
  for (const message of form.querySelectorAll(".field > .fault")) message.replaceChildren();
}

export class TextField extends Field {
  /** @param {string} label @param {Traits} traits */
  constructor(label, traits = {}) {
    const { value, empty } = traits;
    const box = { type: "text", value, placeholder: empty ?? " ", autocomplete: "off" };
    super(label, element("input", { ...box, spellcheck: "false" }), traits);
  }
}

export class NumberField extends TextField {
  /** @param {string} label @param {Traits} traits */
  constructor(label, traits = {}) {
    super(label, traits);
    this.control.inputMode = "decimal";
  }

  /** Takes a decimal comma, and spaces between thousands. @returns {string} */
  value() {
    const typed = super.value();
    if (!typed) return "";
    const mayBeThousands = !["wt%", "mm", "%"].includes(this.traits.unit ?? "");
    if (mayBeThousands && /^[1-9]\d{0,2}[.,]\d{3}$/.test(typed)) {
      const [large, small] = [typed.replace(/[.,]/, ""), Number(typed.replace(",", "."))];
      throw new Fault(this, `Is that ${large} or ${small}? Write thousands with no separator.`);
    }
    const text = typed.replace(/(?<=\d)\s(?=\d{3}(?!\d))/g, "").replace(",", ".");
    if (!/^[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d+)?$/i.test(text) || Math.abs(Number(text)) > 1e15) {
      throw new Fault(this, `“${typed}” is not a number.`);
    }
    return String(Number(text));
  }
}

/** A chance, typed in per cent and given as a fraction. */
export class ConfidenceField extends NumberField {
  /** @param {string} hint */
  constructor(hint) {
    super("Confidence", { unit: "%", value: "95", required: true, hint });
  }

  value() {
    const percent = Number(super.value());
    if (percent < 50 || percent > 99.99) throw new Fault(this, "Give 50 to 99.99 %.");
    return String(Number((percent / 100).toPrecision(12)));
  }
}

export class Menu extends Field {
  /** @param {string} label @param {Record<string, string>} choices by value @param {Traits} traits */
  constructor(label, choices, traits = {}) {
    super(label, element("select"), traits);
    for (const [value, text] of Object.entries(choices)) this.add(value, text);
  }

  /** @param {string} value @param {string} text */
  add(value, text = value) {
    this.control.append(element("option", { value, selected: value === this.traits.value }, text));
  }
}

/** @param {Field | Child} part @returns {Child} */
export function nodeOf(part) {
  return part instanceof Field ? part.node : part;
}

/** Side by side. @param {...Field} fields @returns {HTMLElement} */
export function row(...fields) {
  return element("div", { class: "row" }, ...fields.map(nodeOf));
}

/** @param {string} title @param {...(Field | Child)} parts @returns {HTMLElement} */
export function group(title, ...parts) {
  return element("fieldset", {}, element("legend", {}, title), ...parts.map(nodeOf));
}

/**
 * A group that starts closed, and says so when it holds a value.
 * @param {string} title @param {...(Field | Child)} parts @returns {HTMLElement}
 */
export function fold(title, ...parts) {
  const summary = element("summary", {}, title);
  return element("details", { class: "fold" }, summary, ...parts.map(nodeOf));
}

/** @param {string} text @returns {HTMLElement} */
export function aside(text) {
  return element("p", { class: "aside" }, text);
}
