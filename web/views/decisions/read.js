/** What was understood of a table, a log or a part. */
import { BLUE, dashOf, series } from "remelt/lib/colours.js";
import { counted, fixed, labelOf, significant } from "remelt/lib/format.js";
import { axis, line } from "remelt/lib/plot.js";
import { eachRow, heightOf, rowAxis, spreadPlot } from "remelt/views/decisions/parts.js";

/** @import { Plot } from "remelt/lib/plot.js" */
/** @import { Result, Table } from "remelt/lib/result.js" */
/** @import { Figure, View } from "remelt/lib/show.js" */

const MOST_COLUMNS = 40;
const STATUSES = ["understood", "unit assumed", "passed through", "dropped"];

/** @param {Table} columns @param {string[]} statuses @returns {Table} */
function withStatus(columns, ...statuses) {
  const all = columns.texts("status");
  return columns.where((row) => statuses.includes(all[row] ?? ""));
}

/** @param {number[]} x @param {string[]} names @param {string} title @param {string[]} text @returns {Plot} */
function barsPlot(x, names, title, text) {
  const bars = { type: "bar", orientation: "h", marker: { color: BLUE }, hoverinfo: "skip" };
  return {
    traces: [{ ...bars, x, y: [...names.keys()], text, textposition: "auto", textangle: 0 }],
    layout: { xaxis: axis(title), yaxis: rowAxis(names) },
  };
}

/** @param {Table} rows @returns {Figure[]} */
function columnFigures(rows) {
  const numeric = rows.columns.flatMap(({ name, summary }) => (summary ? { name, summary } : []));
  const [leading] = numeric;
  if (!leading) return [];
  const shown = numeric.slice(0, MOST_COLUMNS);
  const ranges = shown.map(({ name, summary: { min, max } }) => {
    const ends = new Set([significant(min, 4), significant(max, 4)]);
    return `${[...ends].join(" to ")} ${labelOf(name).unit}`;
  });
  const filled = shown.map(({ summary }) => (100 * summary.count) / rows.total);
  const names = shown.map(({ name }) => name);
  const height = heightOf(shown.length, 22);
  return [
    {
      title:
        shown.length < numeric.length
          ? `The first ${MOST_COLUMNS} columns of numbers`
          : "The columns of numbers",
      caption:
        "A short bar has empty cells. An odd range points to a wrong unit or a typing error.",
      plot: () => barsPlot(filled, names, "Rows with a value (%)", ranges),
      height,
    },
    {
      title: "The values of a column",
      caption: "Over all rows, in remelt's units.",
      choices: { label: "Column", names: numeric.map(({ name }) => name) },
      plot: (choice) => {
        const { name, summary } = numeric[choice] ?? leading;
        const { text, unit } = labelOf(name);
        return spreadPlot(summary, unit ? `${text} (${unit})` : text);
      },
      height: Math.min(height, 460),
    },
  ];
}

/** @param {Result} result @returns {View} */
function tableView(result) {
  const columns = result.table("columns");
  const assumed = withStatus(columns, "unit assumed").length;
  const known = withStatus(columns, "understood").length + assumed;
  const toCheck = withStatus(columns, "unit assumed", "dropped");
  const doubts = [
    assumed > 0 && `the unit of ${counted(assumed, "column")} is assumed`,
    result.failedRows > 0 && `there is doubt about ${counted(result.failedRows, "row")}`,
  ].filter(Boolean);
  const read = `Read ${counted(result.rows.total, "row")} and understood ${fixed(known)} of ${counted(columns.total, "column")}`;
  return {
    title: "A table as read",
    answer: doubts.length > 0 ? `${read}, but ${doubts.join(" and ")}.` : `${read}.`,
    detail: "A column that is passed through keeps its name and its cells.",
    verdict: doubts.length > 0 || known === 0 ? "doubtful" : "good",
    tiles: STATUSES.map((status) => ({
      label: `Columns ${status}`.replace("Columns unit", "Unit"),
      value: fixed(withStatus(columns, status).length),
    })),
    ...(toCheck.length > 0 && { overview: toCheck }),
    figures: columnFigures(result.rows),
  };
}

/** @param {Result} result @returns {View} */
function logView(result) {
  const channels = result.table("channels");
  const time = result.rows.summary("time_s");
  const seconds = time ? time.max - time.min : 0;
  const [unit, length] = seconds > 7200 ? ["h", 3600] : seconds > 600 ? ["min", 60] : ["s", 1];
  const traces = result
    .table("readings")
    .groups("channel")
    .map(([name, readings], index) => {
      const x = readings.numbers("time_s").map((at) => at / length);
      const dash = dashOf(index);
      return line(x, readings.numbers("temperature_C"), name, series(index), { dash });
    });
  const faulty = eachRow(channels).filter(
    (channel) =>
      channel.number("fault_marks") + channel.number("not_believed") > 0 ||
      Number.isFinite(channel.number("dead_from_s")),
  );
  const isAssumed = withStatus(result.table("columns"), "unit assumed").length > 0;
  const detail = [
    faulty.length > 0 &&
      `Faults in ${faulty.map((channel) => channel.texts("channel")[0]).join(", ")}.`,
    isAssumed && "The file does not state every unit: check the table of columns.",
  ].filter(Boolean);
  const layout = {
    xaxis: axis(`Time (${unit})`),
    yaxis: axis("Temperature (°C)"),
    showlegend: true,
  };
  return {
    title: "A log as read",
    answer: `Read ${counted(channels.total, "channel")} over ${significant(seconds / length)} ${unit}; the highest reading is ${fixed(channels.summary("max_C")?.max, 1)} °C.`,
    detail: detail.join(" "),
    verdict: detail.length > 0 ? "doubtful" : "good",
    overview: channels.select(["channel", "role", "min_C", "max_C"]),
    figures: [
      {
        title: "The channels against time",
        caption: "A gap has no reading. A long log is thinned, and keeps its peaks and dips.",
        plot: () => ({ traces, layout }),
        wide: true,
        height: 420,
      },
    ],
  };
}

/** @param {Result} result @returns {View} */
function partView(result) {
  const { rows } = result;
  const sizes = ["x_mm", "y_mm", "z_mm"];
  const extent = sizes.map((name) => significant(rows.number(name), 4)).join(" × ");
  const isSolid = result.failedRows === 0;
  const names = [...sizes, "thinnest_wall_mm"].filter((name) => rows.has(name));
  /** @param {number} choice @returns {Plot} */
  const plot = (choice) => {
    const lengths = names.map((name) => rows.numbers(name)[choice] ?? Number.NaN);
    const text = lengths.map((length) => `${significant(length, 4)} mm`);
    return barsPlot(
      lengths,
      names.map((name) => labelOf(name).text),
      "Length (mm)",
      text,
    );
  };
  return {
    title: "A part as read",
    answer: isSolid
      ? `If it was drawn in millimetres, the part measures ${extent} mm.`
      : "The part cannot be cast as it is: its surface encloses no solid.",
    detail: result.notes.join(" "),
    ...(!isSolid && { verdict: "bad" }),
    tiles: [
      { label: "Volume", value: significant(rows.number("volume_mm3") / 1000, 4), unit: "cm³" },
      { label: "Thinnest wall", value: significant(rows.number("thinnest_wall_mm")), unit: "mm" },
      { label: "Triangles", value: fixed(result.number("triangles")) },
    ],
    figures: [
      {
        title: "The part's size",
        caption: "Pick the unit that gives the real part's size.",
        choices: { label: "Drawn in", names: rows.texts("unit") },
        plot,
        height: 240,
      },
    ],
  };
}

/** @param {Result} result @returns {View} */
export function readView(result) {
  const kind = result.text("kind");
  if (kind === "log") return logView(result);
  return kind === "part" ? partView(result) : tableView(result);
}
