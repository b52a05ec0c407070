/** A job's result, as report/view.cpp writes it. */

/**
 * Of all of a column's rows, also those that were left out.
 * @typedef {{count: number, min: number, median: number, max: number, histogram: number[]}} Summary
 */

/**
 * @typedef {object} Column
 * @property {string} name
 * @property {(number | string | null)[]} values
 * @property {Summary | null} [summary] only for numbers; null if all are empty
 * @property {number} [decimals]
 * @property {Record<string, string>} [unreadable] by row, what stood in place of a number
 */

/**
 * @typedef {{key: string, title: string, forPlotting: boolean, total: number, columns: Column[]}} TableData
 */

/**
 * @typedef {object} ResultData
 * @property {string} command
 * @property {[string, string][]} options
 * @property {string} version
 * @property {Record<string, string | number | null>} facts
 * @property {string[]} notes
 * @property {number} failedRows
 * @property {TableData[]} tables
 */

export class Table {
  /** @param {TableData} data */
  constructor(data) {
    this.key = data.key;
    this.title = data.title;
    this.forPlotting = data.forPlotting;
    this.columns = data.columns;
    /** The rows that are here. */
    this.length = data.columns[0]?.values.length ?? 0;
    /** The rows that the job made. */
    this.total = data.total;
  }

  /** @param {string} name @returns {Column | undefined} */
  column(name) {
    return this.columns.find((column) => column.name === name);
  }

  /** Whether any row has a value there. @param {string} name @returns {boolean} */
  has(name) {
    const column = this.column(name);
    if (!column) return false;
    return "summary" in column ? Boolean(column.summary) : column.values.some(Boolean);
  }

  /** NaN for no value, also without the column. @param {string} name @returns {number[]} */
  numbers(name) {
    const values = this.column(name)?.values ?? new Array(this.length).fill(null);
    return values.map((value) => (typeof value === "number" ? value : Number.NaN));
  }

  /** One cell, or NaN. Row -1 is the last. @param {string} name @returns {number} */
  number(name, row = 0) {
    const value = this.column(name)?.values.at(row);
    return typeof value === "number" ? value : Number.NaN;
  }

  /** Empty for no value, also without the column. @param {string} name @returns {string[]} */
  texts(name) {
    const values = this.column(name)?.values ?? new Array(this.length).fill(null);
    return values.map((value) => String(value ?? ""));
  }

  /** @param {string} name @returns {Summary | undefined} */
  summary(name) {
    return this.column(name)?.summary ?? undefined;
  }

  /** These rows. The summaries stay those of the whole. @param {number[]} rows @returns {Table} */
  take(rows) {
    const columns = this.columns.map(({ unreadable: _, ...column }) => ({
      ...column,
      values: rows.map((row) => column.values[row] ?? null),
    }));
    return new Table({ ...this, total: rows.length, columns });
  }

  /** @param {(row: number) => boolean} keep @returns {Table} */
  where(keep) {
    return this.take([...Array(this.length).keys()].filter(keep));
  }

  /** Those of these columns that it has. @param {string[]} names @returns {Table} */
  select(names) {
    return new Table({ ...this, columns: names.flatMap((name) => this.column(name) ?? []) });
  }

  /** In the order of first appearance. @param {string} name @returns {[string, Table][]} */
  groups(name) {
    const texts = this.texts(name);
    const rows = Map.groupBy(texts.keys(), (row) => texts[row] ?? "");
    return [...rows].map(([text, some]) => [text, this.take(some)]);
  }
}

export class Result {
  /** @param {ResultData} data */
  constructor(data) {
    this.command = data.command;
    this.options = data.options;
    this.version = data.version;
    this.facts = data.facts;
    this.notes = data.notes;
    this.failedRows = data.failedRows;
    this.tables = data.tables.map((table) => new Table(table));
    this.rows = this.table("rows");
  }

  /** One with no rows if there is none of this key. @param {string} key @returns {Table} */
  table(key) {
    const found = this.tables.find((table) => table.key === key);
    return found ?? new Table({ key, title: "", forPlotting: true, total: 0, columns: [] });
  }

  /** A fact; NaN if there is none. @param {string} name @returns {number} */
  number(name) {
    const fact = this.facts[name];
    return typeof fact === "number" ? fact : Number.NaN;
  }

  /** A fact; empty if there is none. @param {string} name @returns {string} */
  text(name) {
    return String(this.facts[name] ?? "");
  }
}
