/** Numbers and column names for a reader. */

const MISSING = "–";

/** @param {number | undefined} value @param {number} decimals @returns {string} */
export function fixed(value, decimals = 0) {
  if (value === undefined || !Number.isFinite(value)) return MISSING;
  const digits = { minimumFractionDigits: decimals, maximumFractionDigits: decimals };
  return value.toLocaleString("en", { ...digits, useGrouping: "min2", signDisplay: "negative" });
}

/** @param {number | undefined} value @param {number} digits @returns {string} */
export function significant(value, digits = 3) {
  if (value === undefined || !Number.isFinite(value)) return MISSING;
  const size = Math.abs(value);
  if (size !== 0 && (size < 1e-4 || size >= 1e9)) return value.toExponential(digits - 1);
  if (size >= 10 ** (digits - 1)) return fixed(value);
  return String(Number(value.toPrecision(digits)));
}

/** Never 0 or 100 %, which no model knows. @param {number | undefined} chance @returns {string} */
export function chance(chance) {
  if (chance === undefined || !Number.isFinite(chance)) return MISSING;
  if (chance > 0.999) return "> 99.9 %";
  if (chance < 0.001) return "< 0.1 %";
  return `${fixed(100 * chance, 1)} %`;
}

/** "1 heat", "3 heats". @param {number} count @param {string} noun @returns {string} */
export function counted(count, noun) {
  return `${fixed(count)} ${noun}${count === 1 ? "" : "s"}`;
}

/** For a sentence or an axis; tables have it whole. @param {string} name @returns {string} */
export function shortened(name, most = 32) {
  const letters = [...name.replaceAll("\n", " ")];
  if (letters.length <= most) return letters.join("");
  return `${letters.slice(0, most / 2).join("")}…${letters.slice(1 - most / 2).join("")}`;
}

/** The end of a column's name, and its unit; the first that fits holds. */
const UNITS = Object.entries({
  _K_s: "K/s",
  _K_mm: "K/mm",
  _W_m2K: "W/m²K",
  _kJ_kg: "kJ/kg",
  _cm3: "cm³",
  _kg_per_kg: "kg/kg",
  _MPa: "MPa",
  _C: "°C",
  _K: "K",
  _h: "h",
  _min: "min",
  _s: "s",
  _um: "µm",
  _nm: "nm",
  _mm3: "mm³",
  _mm2: "mm²",
  _mm: "mm",
  _kg: "kg",
  _pct: "%",
  _percent: "%",
});

const ELEMENT = /^(Mg|Si|Fe|Mn|Cu|Cr|Zn|Ti|Ni|V|Zr|Pb|Sn|Sr|Ca|Na|B)$/;

/** @param {string} name a column's or fact's @returns {{text: string, unit: string}} */
export function labelOf(name) {
  if (ELEMENT.test(name)) return { text: name, unit: "wt%" };
  if (name.endsWith("p_pass"))
    return { text: name.replace(/_?p_pass$/, " pass chance").trim(), unit: "" };
  const isStrength = /^(Rp02|Rm)_(pred|low|high|physics|margin|min|max)$/.test(name);
  const [ending, unit] = isStrength
    ? ["", "MPa"]
    : (UNITS.find(([end]) => name.endsWith(end)) ?? [
        "",
        /^sdas_(low|high)$/.test(name) ? "µm" : "",
      ]);
  const stem = name.slice(0, name.length - ending.length);
  return { text: stem.replaceAll("_", " ").replace("Rp02", "Rp0.2").replace("sdas", "SDAS"), unit };
}
