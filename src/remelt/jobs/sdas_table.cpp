#include "remelt/jobs/sdas_table.hpp"

#include <fmt/format.h>

#include "remelt/cast/sdas.hpp"
#include "remelt/core/error.hpp"
#include "remelt/jobs/heats_input.hpp"
#include "remelt/jobs/sdas_melts.hpp"
#include "remelt/model/cooling_curve.hpp"
#include "remelt/model/section_time.hpp"

namespace remelt::jobs {
namespace {

struct SdasRow {
  double time = no_value;
  double rate = no_value;
  double restriction = no_value;
  model::SdasEstimate spacing;
};

using TimeOf = std::function<double(const model::MeltSdas&, model::RowReader&)>;

void add_strengths(TableBuilder& columns, std::string& notes, const model::SdasModel& model,
                   double sdas_um) {
  const std::array<double, 2> values = model.strength(sdas_um);
  for (std::size_t i = 0; i < values.size(); ++i) {
    if (!model.strengths[i]) continue;
    columns.number(fmt::format("{}_pred", model::strength_names[i]), values[i],
                   Digits::decimals(1));
  }
  model::append_note(notes, untested_note(model, sdas_um, sdas_um));
}

/// time_of gives no_value for a row that it has found at fault. Times and rates that it takes from
/// the melts' own columns are not shown again.
Result sdas_rows(const io::Records& melts, const model::SdasModel& model, const TimeOf& time_of,
                 bool from_melts, const Control& control) {
  Result result;
  std::vector<SdasRow> rows(melts.table.rows());
  std::vector<std::string> notes = for_each_melt(
      result, melts, model,
      [&](std::size_t row, const model::MeltSdas& melt, model::RowReader& reader) {
        const double time = time_of(melt, reader);
        if (!has_value(time)) return;
        rows[row] = {time, melt.freezing_range() / time, melt.growth_restriction(),
                     model.predict(melt, time)};
      },
      control);
  constexpr Digits hundredths = Digits::decimals(2);
  const bool has_time = from_melts && melts.table.find("solidification_s") != nullptr;
  const bool has_rate = from_melts && melts.table.find("cooling_rate_K_s") != nullptr;
  TableBuilder columns;
  for (std::size_t i = 0; i < rows.size(); ++i) {
    const SdasRow& row = rows[i];
    if (!has_time) columns.number("solidification_s", row.time, Digits::significant(4));
    if (!has_rate) columns.number("cooling_rate_K_s", row.rate, Digits::significant(4));
    if (has_value(row.time)) model::append_note(notes[i], model::freezing_time_note(row.time));
    columns.number("sdas_um", row.spacing.value, hundredths)
        .number("sdas_low", row.spacing.low, hundredths)
        .number("sdas_high", row.spacing.high, hundredths)
        .number("sdas_baseline_um", 1e6 * cast::baseline_sdas(row.time), hundredths)
        .number("Q", row.restriction, hundredths);
    add_strengths(columns, notes[i], model, row.spacing.value);
    columns.text("notes", notes[i]);
  }
  note_strengths(result, model);
  result.rows = joined(melts.table, columns.finish());
  return result;
}

}  // namespace

Result sdas_of_table(const io::Records& melts, const model::SdasModel& model,
                     const Control& control) {
  const model::SectionTime times(melts);
  return sdas_rows(
      melts, model,
      [&](const model::MeltSdas& melt, model::RowReader& reader) {
        return times.read(reader, melt);
      },
      true, control);
}

Result sdas_of_curve(const io::Records& curve, const std::string& channel, const io::Records& melts,
                     const model::SdasModel& model, const Control& control) {
  if (curve.table.columns().size() < 2) {
    throw InputError(fmt::format(
        "{}, line {}: its one column is no table of melts, cooling curve or field: separate the "
        "columns with commas, semicolons or tabs",
        curve.source, curve.header_line));
  }
  const model::CoolingCurve cooling = model::read_cooling_curve(curve, channel);
  Result result = sdas_rows(
      melts, model,
      [&](const model::MeltSdas& melt, model::RowReader& reader) {
        try {
          return model::freezing_time(cooling, melt.liquidus(), melt.solidus());
        } catch (const InputError& error) {
          reader.add_fault("Si", error.what());
          return no_value;
        }
      },
      false, control);
  result.notes.insert(result.notes.begin(), cooling.notes.begin(), cooling.notes.end());
  return result;
}

}  // namespace remelt::jobs
