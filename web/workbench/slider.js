/** A number box with a slider. The box holds the value, and may go past the slider's ends. */
import { element } from "remelt/lib/dom.js";
import { NumberField } from "remelt/workbench/fields.js";

/** About twelve to a decade, each a round number. */
const DECADE = [1, 1.2, 1.5, 2, 2.5, 3, 3.5, 4, 5, 6, 7, 8];

/** @param {number} low @param {number} high @param {number} step @returns {number[]} */
export function evenly(low, high, step) {
  const length = Math.round((high - low) / step) + 1;
  return Array.from({ length }, (_, at) => Number((low + at * step).toFixed(6)));
}

/** @param {number} low @param {number} high @returns {number[]} */
export function byRatio(low, high) {
  const powers = evenly(Math.floor(Math.log10(low)), Math.floor(Math.log10(high)), 1);
  return powers
    .flatMap((power) => DECADE.map((digits) => Number(`${digits}e${power}`)))
    .filter((value) => value >= low && value <= high);
}

export class Slider extends NumberField {
  /** @param {string} label @param {string} unit @param {number} value @param {number[]} stops */
  constructor(label, unit, value, stops) {
    super(label, { unit, value: String(value), required: true });
    const name = `${label}, ${unit}`;
    const range = element("input", { type: "range", max: stops.length - 1, "aria-label": name });
    const follow = () => {
      const typed = Number(this.control.value.replace(",", "."));
      const gaps = stops.map((stop) => Math.abs(stop - typed));
      if (Number.isFinite(typed)) range.valueAsNumber = gaps.indexOf(Math.min(...gaps));
      range.ariaValueText = this.control.value;
    };
    range.addEventListener("input", () => {
      this.control.value = String(stops[range.valueAsNumber]);
      range.ariaValueText = this.control.value;
    });
    this.control.addEventListener("input", follow);
    this.control.before(range);
    this.node.classList.add("slider");
    follow();
  }
}
