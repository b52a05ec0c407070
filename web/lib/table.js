/** A result's table on the page. */
import { element } from "remelt/lib/dom.js";
import { chance, counted, fixed, labelOf, significant } from "remelt/lib/format.js";

/** @import { Column, Table } from "remelt/lib/result.js" */

const FIRST_ROWS = 25;
const LONG_TEXT = 40;

/** @param {Column} column @param {number} row @returns {HTMLElement} */
function cell(column, row) {
  const value = column.values[row] ?? column.unreadable?.[row] ?? "";
  if (typeof value === "string") {
    return element("td", { class: value.length > LONG_TEXT && "prose" }, value);
  }
  const isStrength = labelOf(column.name).unit === "MPa" && column.decimals !== undefined;
  const decimals = isStrength ? Math.min(column.decimals ?? 0, 1) : column.decimals;
  const text = decimals === undefined ? significant(value, 5) : fixed(value, decimals);
  return element("td", { class: "number" }, column.name.endsWith("p_pass") ? chance(value) : text);
}

/** @param {Column} column @returns {HTMLElement} */
function header(column) {
  const isNumber = "summary" in column;
  const { text, unit } = isNumber ? labelOf(column.name) : { text: column.name, unit: "" };
  const attributes = { scope: "col", class: isNumber && "number", title: column.name };
  return element("th", attributes, text, unit && element("small", {}, unit));
}

/** Leaves out the columns that are empty. @param {Table} table @returns {HTMLElement} */
export function tableElement(table) {
  const columns = table.columns.filter((column) => table.has(column.name) || column.unreadable);
  const body = element("tbody");
  const footer = element("p", { class: "aside" });
  /** @param {number} rows */
  const showUpTo = (rows) => {
    for (let row = body.rows.length; row < rows; ++row) {
      body.append(element("tr", {}, ...columns.map((column) => cell(column, row))));
    }
    const whole = `The first ${fixed(rows)} of ${counted(table.total, "row")}. `;
    footer.replaceChildren(rows < table.total ? whole : "");
    if (rows === table.length) return;
    const more = element(
      "button",
      { type: "button", class: "link" },
      `Show ${fixed(table.length)}`,
    );
    more.addEventListener("click", () => showUpTo(table.length));
    footer.append(more);
  };
  showUpTo(table.length <= 2 * FIRST_ROWS ? table.length : FIRST_ROWS);
  const head = element("thead", {}, element("tr", {}, ...columns.map(header)));
  const scroller = { class: "scroller", tabindex: 0, role: "region", "aria-label": table.key };
  return element("div", {}, element("div", scroller, element("table", {}, head, body)), footer);
}
