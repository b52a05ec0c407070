/** A field for a table, which shows how each column was read and lets the user correct it. */
import { element } from "remelt/lib/dom.js";
import { counted } from "remelt/lib/format.js";
import { Result } from "remelt/lib/result.js";
import { COLUMNS, runQuickly } from "remelt/workbench/api.js";
import { Draft } from "remelt/workbench/draft.js";
import { aside, TextField } from "remelt/workbench/fields.js";
import { Source } from "remelt/workbench/source.js";

/** @import { Table } from "remelt/lib/result.js" */
/** @import { Upload } from "remelt/workbench/api.js" */
/** @import { SourceTraits } from "remelt/workbench/source.js" */

const MOST_COLUMNS = 300;
const HELP =
  "To correct one, pick or type its column. The name gives the unit, as in ageing_F or " +
  "ageing_min. A name of your own leaves it unused.";

const known = element("datalist", { id: "known-columns" });
document.body.append(known);
COLUMNS.then((columns) => {
  known.append(...columns.map(({ name, unit }) => element("option", { value: name }, unit)));
});

export class TableSource extends Source {
  /** By header. @type {Map<string, TextField>} */
  #columns = new Map();
  #sheet = new TextField("Sheet", { empty: "name or number" });
  #summary = element("summary");
  #list = element("div");
  #fold = element("details", { class: "columns" }, this.#summary, aside(HELP), this.#list);
  #readings = 0;

  /** @param {string} label @param {SourceTraits} traits */
  constructor(label, traits) {
    super(label, { paste: true, required: true, ...traits });
    this.#sheet.node.hidden = true;
    this.#fold.hidden = true;
    this.node.append(this.#sheet.node, this.#fold);
    this.#sheet.node.addEventListener("change", () => {
      this.#forgetColumns();
      this.announce();
    });
    this.#list.addEventListener("change", () => this.announce());
  }

  #forgetColumns() {
    this.#columns.clear();
    this.#list.replaceChildren();
    this.#fold.hidden = true;
  }

  /** @param {Upload[]} files */
  hold(files, isExample = false) {
    this.#forgetColumns();
    this.#sheet.control.value = "";
    this.#sheet.node.hidden = !/\.xls[xm]$/i.test(files[0]?.name ?? "");
    super.hold(files, isExample);
  }

  announce() {
    this.#read();
    super.announce();
  }

  /** What is wrong with the file is left to the job to say. */
  async #read() {
    const reading = ++this.#readings;
    const draft = new Draft("read");
    this.write(draft, "file");
    const { view } = await runQuickly(draft);
    if (view && reading === this.#readings) this.#show(new Result(view));
  }

  /** @param {Result} result */
  #show(result) {
    const table = result.table("columns");
    const statuses = table.texts("status");
    const tally = [...Map.groupBy(statuses, (status) => status)].map(
      ([status, all]) => `${all.length} ${status}`,
    );
    const rows = result.rows.total > 0 ? `${counted(result.rows.total, "row")}. ` : "";
    this.#summary.textContent = `${rows}Columns: ${tally.join(", ")}`;
    this.#fold.hidden = table.length === 0;
    if (statuses.includes("unit assumed")) this.#fold.open = true;
    this.#showColumns(table);
  }

  /** Keeps the fields that are there, and so the cursor. @param {Table} table */
  #showColumns(table) {
    const [columns, units, statuses] = ["column", "unit", "status"].map((key) => table.texts(key));
    for (const [at, header] of table.texts("header").slice(0, MOST_COLUMNS).entries()) {
      const field = this.#columns.get(header) ?? new TextField(header);
      if (!this.#columns.has(header)) this.#list.append(field.node);
      this.#columns.set(header, field);
      field.control.setAttribute("list", known.id);
      field.control.setAttribute("placeholder", columns?.[at] ?? "");
      field.hint.textContent = [units?.[at], statuses?.[at]].filter(Boolean).join(", ");
    }
  }

  /** @param {string} message */
  showFault(message) {
    super.showFault(message);
    if (message.includes("column")) this.#fold.open = true;
  }

  /** @param {Draft} draft @param {string} option */
  write(draft, option) {
    super.write(draft, option);
    draft.option("sheet", this.#sheet);
    for (const [header, field] of this.#columns) {
      if (field.value()) draft.append("map", `${header}=${field.value()}`);
    }
  }
}
