/** The models that were trained or opened here. One choice holds on every page. */
import { element } from "remelt/lib/dom.js";
import { fold, Menu } from "remelt/workbench/fields.js";
import { Source } from "remelt/workbench/source.js";

/** @import { Upload } from "remelt/workbench/api.js" */
/** @import { Draft } from "remelt/workbench/draft.js" */

export class Shelf extends EventTarget {
  /** @type {{file: Upload, label: string}[]} */
  models = [];
  /** @type {Upload | undefined} */
  chosen;

  /** @param {Upload} file @param {string} label */
  add(file, label) {
    this.models.push({ file, label: `${this.models.length + 1}: ${label}` });
    this.dispatchEvent(new Event("change"));
  }

  /** @param {Upload | undefined} file none for the physics alone */
  choose(file) {
    this.chosen = file;
    this.dispatchEvent(new Event("change"));
  }
}

export const STRENGTH_MODELS = new Shelf();
export const SDAS_MODELS = new Shelf();

export class ModelField extends Menu {
  /** @param {Shelf} shelf */
  constructor(shelf) {
    super("Model", {});
    this.shelf = shelf;
    const saved = new Source("Model file");
    this.node.append(element("div", {}, fold("Open a saved model", saved)));
    saved.node.addEventListener("data", (event) => {
      event.stopPropagation();
      const [file] = saved.files;
      if (!file) return;
      saved.hold([]);
      shelf.add(file, file.name);
      shelf.choose(file);
    });
    this.control.addEventListener("input", () => {
      shelf.choose(shelf.models.find(({ file }) => String(file.serial) === this.value())?.file);
    });
    shelf.addEventListener("change", () => {
      this.#list();
      this.node.dispatchEvent(new Event("input", { bubbles: true }));
    });
    this.#list();
  }

  #list() {
    const { models, chosen } = this.shelf;
    if (this.control.childElementCount === 0) this.add("", "Physics alone");
    for (const { file, label } of models.slice(this.control.childElementCount - 1)) {
      this.add(String(file.serial), label);
    }
    this.control.value = String(chosen?.serial ?? "");
  }

  /** @param {Draft} draft */
  write(draft) {
    if (this.shelf.chosen) draft.file("model", this.shelf.chosen, this);
  }
}
