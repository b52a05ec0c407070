/** The ageing window of each load, and the holds of all heats. */
import { BLUE, faded, INK, RED, SCALE } from "remelt/lib/colours.js";
import { axis, limit, line, points } from "remelt/lib/plot.js";
import { asked, eachRow, heightOf, rowAxis, spreadPlot } from "remelt/views/decisions/parts.js";

/** @import { Plot, Spec } from "remelt/lib/plot.js" */
/** @import { Result, Table } from "remelt/lib/result.js" */
/** @import { Figure } from "remelt/lib/show.js" */

/** @typedef {{name: string, map: Table, safe: boolean, celsius: number, hours: number}} Load */

const MOST_HEATS = 30;
const HOLD = axis("Hold at temperature (h)", {
  type: "log",
  tickvals: [0.01, 0.03, 0.1, 0.25, 0.5, 1, 2, 4, 8, 16, 24, 48, 100, 300, 1000],
});
const NO_SAFE_CYCLE = {
  text: "✕ NO SAFE CYCLE",
  xref: "paper",
  yref: "paper",
  x: 0.5,
  showarrow: false,
  font: { size: 20, color: "#ffffff", weight: 700 },
  bgcolor: RED,
  bordercolor: "#ffffff",
  borderpad: 10,
};

/** Names may repeat, but each map starts at the same cycle. @param {Table} all @returns {Table[]} */
function mapsOf(all) {
  const [celsius, hours] = [all.numbers("ageing_C"), all.numbers("ageing_h")];
  const rows = [...celsius.keys()];
  const starts = rows.filter((row) => celsius[row] === celsius[0] && hours[row] === hours[0]);
  return starts.map((start, index) => all.take(rows.slice(start, starts[index + 1])));
}

/** @param {Result} result @returns {Load[]} */
function loadsOf(result) {
  const { rows } = result;
  const isOneLoad = result.options.some(([name]) => name === "--one-load");
  const names = rows.texts("load").map((name) => (isOneLoad ? "all" : name.trim().toLowerCase()));
  const [hours, best] = [rows.numbers("ageing_h"), rows.numbers("best_h")];
  const chemistry = rows.texts("chemistry");
  const planned = [...names.keys()].filter(
    (row) => Boolean(hours[row] || best[row]) && chemistry[row] !== "fails",
  );
  const alone = planned.filter((row) => !names[row]);
  return mapsOf(result.table("chance_map")).flatMap((map) => {
    const load = map.texts("load")[0];
    const row = load ? planned.find((at) => names[at] === load.toLowerCase()) : alone.shift();
    if (row === undefined) return [];
    const [heat, safe] = [rows.take([row]), Boolean(hours[row])];
    const shared = isOneLoad ? "the load" : `load ${load}`;
    return {
      name: `${load ? shared : map.texts("heat")[0]}${safe ? "" : ": no safe cycle"}`,
      map,
      safe,
      celsius: heat.number(safe ? "ageing_C" : "best_C"),
      hours: heat.number(safe ? "ageing_h" : "best_h"),
    };
  });
}

/** @param {Load} load @returns {string} */
function cycleName({ safe, celsius, hours }) {
  return `${safe ? "Shortest safe cycle" : "Best chance, not safe"}: ${celsius} °C, ${hours} h`;
}

/** @param {Load} load @param {number} confidence @returns {Plot} */
function mapPlot(load, confidence) {
  const { map, safe } = load;
  const grid = {
    x: map.numbers("ageing_h"),
    y: map.numbers("ageing_C"),
    z: map.numbers("p_pass").map((chance) => 100 * chance),
  };
  const shades = {
    ...grid,
    type: "contour",
    colorscale: SCALE,
    line: { color: faded(INK, 0.25) },
    zmin: 0,
    zmax: 100,
    contours: { start: 10, end: 90, size: 10, coloring: "heatmap" },
    colorbar: { title: { text: "Pass chance (%)", side: "right" }, thickness: 12, outlinewidth: 0 },
    hovertemplate: "%{y:.0f} °C, %{x:.3~r} h: %{z:.1f} %<extra></extra>",
  };
  const level = 100 * confidence;
  const edge = {
    ...grid,
    type: "contour",
    name: `${asked(confidence)} chance`,
    contours: { start: level, end: level, size: 1, coloring: "none", showlabels: true },
    line: { color: INK, width: 2.5 },
    hoverinfo: "skip",
  };
  const style = { symbol: safe ? "star" : "x", size: 18, line: { color: INK, width: 1.5 } };
  const cycle = points(
    [load.hours],
    [load.celsius],
    cycleName(load),
    safe ? "#ffffff" : RED,
    style,
  );
  return {
    traces: [shades, ...(safe ? [edge] : []), { ...cycle, cliponaxis: false, hoverinfo: "x+y" }],
    layout: {
      xaxis: { ...HOLD, range: [Math.min(...grid.x), Math.max(...grid.x)].map(Math.log10) },
      yaxis: axis("Metal temperature (°C)", { range: [Math.min(...grid.y), Math.max(...grid.y)] }),
    },
  };
}

/** For an oven whose temperature or time is fixed. @param {Load} load @param {number} confidence @returns {Plot} */
function curvePlot(load, confidence) {
  const overTime = new Set(load.map.numbers("ageing_C")).size === 1;
  const x = load.map.numbers(overTime ? "ageing_h" : "ageing_C");
  const y = load.map.numbers("p_pass").map((chance) => 100 * chance);
  const at = overTime ? load.hours : load.celsius;
  const cycle = line([at, at], [0, 100], cycleName(load), load.safe ? INK : RED, { dash: "dot" });
  return {
    traces: [{ ...line(x, y, "Pass chance", BLUE), mode: "lines+markers" }, cycle],
    layout: {
      xaxis: overTime ? HOLD : axis("Metal temperature (°C)"),
      yaxis: axis("Pass chance (%)", { range: [0, 104] }),
      shapes: [limit("y", 100 * confidence, `${asked(confidence)} asked`)],
    },
  };
}

/** @param {Result} result @returns {Figure[]} */
export function windowFigures(result) {
  const loads = loadsOf(result).toSorted((a, b) => Number(a.safe) - Number(b.safe));
  const [leading] = loads;
  if (!leading) return [];
  const confidence = result.number("confidence");
  const isMap = ["ageing_C", "ageing_h"].every(
    (name) => new Set(leading.map.numbers(name)).size > 1,
  );
  const how = `Cycles ${isMap ? "on the bright side of the thick line" : "above the dashed line"} pass with a chance of at least ${asked(confidence)}.`;
  const caption = [
    loads.some(({ safe }) => safe) ? how : `No cycle reaches ${asked(confidence)}.`,
    result.table("chance_map").has("load") && "A load has the chance of its weakest heat.",
    loads.length < result.rows.total && loads.length > 1 && "Up to six heats or loads are mapped.",
  ];
  /** @param {number} choice @returns {Plot} */
  const plot = (choice) => {
    const load = loads[choice] ?? leading;
    const { traces, layout } = (isMap ? mapPlot : curvePlot)(load, confidence);
    const annotations = load.safe ? [] : [{ ...NO_SAFE_CYCLE, y: isMap ? 0.5 : 0.04 }];
    return { traces, layout: { ...layout, showlegend: true, annotations } };
  };
  return [
    {
      title: loads.length > 1 ? "The ageing window" : `The ageing window of ${leading.name}`,
      caption: caption.filter(Boolean).join(" "),
      choices: { label: "Show", names: loads.map(({ name }) => name) },
      plot,
      height: 420,
    },
  ];
}

/** @param {Table} heat @param {number} row @returns {Spec} */
function holdTrace(heat, row) {
  const celsius = heat.number("ageing_C");
  return {
    ...line([heat.number("ageing_h"), heat.number("latest_h")], [row, row], "", BLUE, { width: 5 }),
    mode: "lines+markers+text",
    marker: { size: [12, 0], opacity: 1 },
    text: [`${celsius} °C`, ""],
    textposition: "top right",
    hovertemplate: "%{x} h<extra></extra>",
  };
}

/** @param {Table} rows @returns {Figure[]} */
export function holdsFigures(rows) {
  const holds = rows.summary("ageing_h");
  if (!holds || rows.total === 1) return [];
  if (rows.total > MOST_HEATS) {
    const plot = () => spreadPlot(holds, "Shortest safe hold (h)");
    const caption = "Of every heat that has a safe cycle, each at its own temperature.";
    return [{ title: "Shortest safe holds", caption, plot, height: 420 }];
  }
  const heats = eachRow(rows);
  const names = heats.map(
    (heat, row) => heat.texts("heat")[0] || heat.texts("specimen")[0] || `row ${row + 1}`,
  );
  const annotations = heats.flatMap((heat, y) => {
    if (heat.number("ageing_h")) return [];
    const text = heat.number("best_h") ? "✕ no safe cycle" : "✕ the row could not be used";
    return { text, y, xref: "paper", x: 0.02, showarrow: false, font: { color: RED, weight: 700 } };
  });
  return [
    {
      title: "Safe holds of each heat",
      caption:
        "From the shortest safe hold (dot) to the longest within the search, at the temperature shown.",
      height: Math.max(420, heightOf(heats.length, 36)),
      plot: () => ({
        traces: heats.flatMap((heat, row) =>
          heat.number("ageing_h") ? [holdTrace(heat, row)] : [],
        ),
        layout: { xaxis: HOLD, yaxis: rowAxis(names), showlegend: false, annotations },
      }),
    },
  ];
}
