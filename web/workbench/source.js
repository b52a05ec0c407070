/** A field that takes files: chosen, dropped, or pasted from a spreadsheet. */
import { element } from "remelt/lib/dom.js";
import { call, failure, upload } from "remelt/workbench/api.js";
import { Fault, Field } from "remelt/workbench/fields.js";

/** @import { Upload } from "remelt/workbench/api.js" */
/** @import { Draft } from "remelt/workbench/draft.js" */
/** @import { Traits } from "remelt/workbench/fields.js" */

/** @typedef {Traits & {paste?: boolean, multiple?: boolean, example?: string}} SourceTraits */

export class Source extends Field {
  /** @type {Upload[]} */
  files = [];
  isExample = false;
  #name = element("span", { class: "name" });
  #remove = element("button", { type: "button", class: "link" }, "Remove");
  #sample = element("a", { download: true }, "example");

  /** @param {string} label @param {SourceTraits} traits */
  constructor(label, traits = {}) {
    const input = element("input", { type: "file", class: "unseen", multiple: traits.multiple });
    super(label, input, traits);
    const choose = element("label", { for: input.id, class: "button" }, "Choose or drop a file");
    const held = element("p", { class: "held" }, this.#name, this.#sample, this.#remove);
    const zone = element("div", { class: "drop" }, held);
    input.replaceWith(zone);
    zone.append(input, choose, traits.paste ? this.#pasteBox(label) : "");
    this.node.classList.add("source");
    input.addEventListener("change", () => {
      this.take([...(input.files ?? [])]);
      input.value = ""; // The same file can be chosen again, after an edit.
    });
    zone.addEventListener("dragover", () => zone.classList.add("over"));
    zone.addEventListener("dragleave", () => zone.classList.remove("over"));
    zone.addEventListener("drop", (event) => {
      zone.classList.remove("over");
      this.take([...(event.dataTransfer?.files ?? [])]);
    });
    this.#remove.addEventListener("click", () => {
      this.hold([]);
      input.focus();
    });
    this.#describe();
    if (traits.example) this.#fetchExample(traits.example);
  }

  /** @param {string} label @returns {HTMLElement} */
  #pasteBox(label) {
    const text = "or paste cells here";
    const box = element("input", { placeholder: text, "aria-label": `${label}: ${text}` });
    box.addEventListener("beforeinput", (event) => event.preventDefault());
    box.addEventListener("paste", (event) => {
      event.preventDefault();
      const cells = event.clipboardData?.getData("text/plain");
      if (cells) this.take([new File([cells], `pasted ${label.toLowerCase()}`)]);
    });
    return box;
  }

  /** @param {string} name */
  async #fetchExample(name) {
    this.#sample.href = `/examples/${name}`;
    try {
      const content = await (await call(this.#sample.href)).blob();
      if (this.files.length === 0) this.hold([upload(name, content)], true);
    } catch (error) {
      this.showFault(failure(error).error ?? "");
    }
  }

  #describe() {
    const names = this.files.map(({ name }) => name).join(", ");
    this.#name.textContent = names || (this.traits.empty ?? "");
    this.#sample.hidden = !this.isExample;
    this.#remove.hidden = !names || Boolean(this.traits.required);
    this.node.classList.toggle("filled", Boolean(names));
  }

  /** @param {File[]} files */
  take(files) {
    if (files.length > 1 && !this.control.multiple) this.showFault("Give one file at a time.");
    else if (files.length > 0) this.hold(files.map((file) => upload(file.name, file)));
  }

  /** @param {Upload[]} files */
  hold(files, isExample = false) {
    this.files = files;
    this.isExample = isExample;
    this.#describe();
    this.announce();
  }

  /** Tells the form that there is something new to work on. */
  announce() {
    this.node.dispatchEvent(new Event("data", { bubbles: true }));
  }

  /** @param {Draft} draft @param {string} option */
  write(draft, option) {
    if (this.files.length === 0 && this.traits.required) throw new Fault(this, "Give a file.");
    for (const file of this.files) draft.file(option, file, this);
  }
}
