/** Phrases and groupings that the casting views share. */
import { GREY } from "remelt/lib/colours.js";
import { fixed } from "remelt/lib/format.js";
import { limit } from "remelt/lib/plot.js";

/** @import { Table } from "remelt/lib/result.js" */

/** "21.3 µm (90 % interval 16.0 to 28.4)". @param {Table} table @param {number} row */
export function spacingText(table, row) {
  const [value, low, high] = ["um", "low", "high"].map((end) => table.numbers(`sdas_${end}`)[row]);
  const interval = ` (90 % interval ${fixed(low, 1)} to ${fixed(high, 1)})`;
  return `${fixed(value, 1)} µm${Number.isFinite(low) ? interval : ""}`;
}

/**
 * Groups of a size that one plot can show, and their names for a menu.
 * @template Item @param {Item[]} items @param {number} size
 * @returns {{groups: Item[][], names: string[]}}
 */
export function inGroups(items, size) {
  const groups = [...Map.groupBy(items, (_, index) => Math.floor(index / size)).values()];
  const names = groups.map(
    (group, index) => `${index * size + 1} to ${index * size + group.length}`,
  );
  return { groups, names };
}

/** Dashed lines at the first row's liquidus and solidus. @param {Table} table */
export function freezingRange(table) {
  const names = table.length > 0 ? ["liquidus", "solidus"] : [];
  return names.map((name) => limit("y", table.number(`${name}_C`), name, GREY));
}
