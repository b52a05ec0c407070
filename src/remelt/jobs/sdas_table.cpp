#include "remelt/jobs/sdas_table.hpp"

#include <fmt/format.h>

#include <cmath>

#include "remelt/cast/sdas.hpp"
#include "remelt/core/error.hpp"
#include "remelt/jobs/heats_input.hpp"
#include "remelt/jobs/sdas_melts.hpp"
#include "remelt/jobs/sdas_pictures.hpp"
#include "remelt/model/cooling_curve.hpp"
#include "remelt/model/section_time.hpp"
#include "remelt/model/time_doubt.hpp"

namespace remelt::jobs {
namespace {

struct SdasRow {
  double time = no_value;
  double rate = no_value;
  double restriction = no_value;
  model::SdasEstimate spacing;
  std::string strength_refusal;
};

using TimeOf = std::function<double(const model::MeltSdas&, model::RowReader&)>;

void add_strengths(TableBuilder& columns, std::string& notes, const model::SdasModel& model,
                   const SdasRow& row) {
  const bool given = row.strength_refusal.empty();
  const auto values = model.strength(given ? row.spacing : model::SdasEstimate{});
  for (std::size_t i = 0; i < values.size(); ++i) {
    if (!model.strengths[i]) continue;
    for (const auto& [end, part] : strength_parts) {
      columns.number(fmt::format("{}{}", model::strength_names[i], end), values[i].*part,
                     Digits::decimals(1));
    }
  }
  model::append_note(notes, given ? untested_note(model, row.spacing.value, row.spacing.value)
                                  : row.strength_refusal);
}

/// time_of gives no_value for a row that it has found at fault. Times and rates that it takes from
/// the melts' own columns are not shown again.
Result sdas_rows(const io::Records& melts, const model::SdasModel& model, const TimeOf& time_of,
                 bool from_melts, const Control& control) {
  Result result;
  std::vector<SdasRow> rows(melts.table.rows());
  const NumberCells* const times = melts.table.numbers("solidification_s");
  std::vector<std::string> notes = for_each_melt(
      result, melts, model,
      [&](std::size_t row, const model::MeltSdas& melt, model::RowReader& reader) {
        const double time = time_of(melt, reader);
        if (!has_value(time)) return;
        model::TimeDoubt doubt;
        if (from_melts && (times == nullptr || !has_value(times->values[row]))) {
          doubt.add(melt.widest_range() / melt.freezing_range());
        }
        rows[row] = {time, melt.freezing_range() / time, melt.growth_restriction(),
                     doubt.widened(model.predict(melt, time)), strength_refusal(model, melt)};
      },
      control);
  constexpr Digits hundredths = Digits::decimals(2);
  const bool has_time = from_melts && times != nullptr;
  const NumberCells* const given_rates = melts.table.numbers("cooling_rate_K_s");
  const bool has_rate = from_melts && given_rates != nullptr;
  TableBuilder columns;
  for (std::size_t i = 0; i < rows.size(); ++i) {
    const SdasRow& row = rows[i];
    if (!has_time) columns.number("solidification_s", row.time, Digits::significant(4));
    if (!has_rate) columns.number("cooling_rate_K_s", row.rate, Digits::significant(4));
    if (has_value(row.time)) model::append_note(notes[i], model::freezing_time_note(row.time));
    if (has_rate && std::abs((given_rates->values[i] / row.rate) - 1) > 0.05) {
      model::append_note(notes[i],
                         fmt::format("the rate is not used: the time means {:.3g} K/s", row.rate));
    }
    columns.number("sdas_um", row.spacing.value, hundredths)
        .number("sdas_low", row.spacing.low, hundredths)
        .number("sdas_high", row.spacing.high, hundredths)
        .number("sdas_baseline_um", 1e6 * cast::baseline_sdas(row.time), hundredths)
        .number("Q", row.restriction, hundredths);
    add_strengths(columns, notes[i], model, row);
    columns.text("notes", notes[i]);
  }
  if (has_rate && !has_time) {
    result.notes.emplace_back(
        "cooling_rate_K_s is taken as each melt's whole freezing range over its freezing time. To "
        "compare melts in one mould, give solidification_s.");
  }
  note_strengths(result, model);
  result.rows = joined(melts.table, columns.finish());
  return result;
}

/// A table of sections whose time has an unknown header comes here too.
model::CoolingCurve curve_in(const io::Records& file, const std::string& channel) {
  try {
    return model::read_cooling_curve(file, channel);
  } catch (const InputError& error) {
    if (file.table.find("time_h") != nullptr || file.table.find("T_C") != nullptr) throw;
    throw InputError(
        fmt::format("{}. If it is no cooling curve but a table of sections, use --map \"YOUR "
                    "HEADER=solidification_s\"",
                    error.what()));
  }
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
                     const model::SdasModel& model, const Control& control,
                     std::vector<Section>* pictures) {
  if (curve.table.columns().size() < 2) {
    throw InputError(fmt::format(
        "{}, line {}: its one column is no table of melts, cooling curve or field: separate the "
        "columns with commas, semicolons or tabs",
        curve.source, curve.header_line));
  }
  const model::CoolingCurve cooling = curve_in(curve, channel);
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
  result.notes.insert(result.notes.begin(), curve.notes.begin(), curve.notes.end());
  if (pictures != nullptr) *pictures = curve_pictures(cooling, result.rows, melts, model);
  return result;
}

}  // namespace remelt::jobs
