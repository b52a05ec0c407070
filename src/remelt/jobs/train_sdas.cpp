#include "remelt/jobs/train_sdas.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "remelt/core/error.hpp"
#include "remelt/jobs/scores.hpp"
#include "remelt/jobs/sdas_melts.hpp"
#include "remelt/model/model_envelope.hpp"
#include "remelt/model/sdas_model_file.hpp"
#include "remelt/model/section_time.hpp"
#include "remelt/model/test_columns.hpp"

namespace remelt::jobs {
namespace {

constexpr std::string_view measured_column = "sdas_measured_um";

std::vector<model::MeasuredSection> read_sections(Result& result, const io::Records& records,
                                                  cast::SdasLaw law,
                                                  const std::string& group_column,
                                                  const Control& control) {
  if (records.table.find("sdas_baseline_um") != nullptr) {
    throw InputError(fmt::format(
        "{}, line {}: the table has sdas_baseline_um, so its SDAS may be a prediction: delete "
        "remelt's result columns, and give the measured spacing",
        records.source, records.header_line));
  }
  const model::SectionTime times(records);
  const model::Groups groups(records, group_column);
  const model::NumberColumn spacings(records, measured_column, {2, 500, "um", "give micrometres"});
  const model::NumberColumn yields(records, "Rp02_MPa", model::yield_limits);
  const model::NumberColumn tensiles(records, "Rm_MPa", model::tensile_limits);
  std::vector<model::MeasuredSection> sections(records.table.rows());
  std::ignore = for_each_melt(
      result, records, {.law = law},
      [&](std::size_t row, const model::MeltSdas& melt, model::RowReader& reader) {
        const double sdas = reader.optional(spacings);
        if (!has_value(sdas)) return;
        const model::MeasuredSection section{groups.of(row, melt.composition()),
                                             melt.composition(),
                                             times.read(reader, melt),
                                             sdas,
                                             {reader.optional(yields), reader.optional(tensiles)}};
        model::require_ordered(reader, section.strengths[0], section.strengths[1]);
        if (reader.fault().empty()) sections[row] = section;
      },
      control);
  const std::size_t left_out = std::erase_if(
      sections, [](const model::MeasuredSection& section) { return section.sdas == 0; });
  if (sections.empty()) throw InputError(fmt::format("{} has no measured SDAS", records.source));
  if (left_out > result.failed_rows) {
    result.notes.push_back(
        fmt::format("{} rows have no measured SDAS.", left_out - result.failed_rows));
  }
  return sections;
}

void add_hall_petch(Result& result, const std::vector<model::MeasuredSection>& sections) {
  constexpr Digits tenths = Digits::decimals(1);
  TableBuilder table;
  for (std::size_t strength = 0; strength < model::strength_names.size(); ++strength) {
    const auto count = std::ranges::count_if(sections, [&](const model::MeasuredSection& section) {
      return has_value(section.strengths[strength]);
    });
    if (count == 0) continue;
    const model::HallPetchFit fit = fit_hall_petch(sections, strength);
    const std::string_view name = model::strength_names[strength];
    table.text("strength", name)
        .number("n", static_cast<double>(count))
        .number("sigma0_MPa", fit.relation.base, tenths)
        .number("sigma0_error", fit.base_error, tenths)
        .number("k_MPa_sqrt_um", fit.relation.slope, tenths)
        .number("k_error", fit.slope_error, tenths)
        .number("held_out_rmse_MPa", fit.held_out_rmse, tenths)
        .number("rmse_of_mean_MPa", fit.mean_rmse, tenths)
        .text("kept", fit.is_sound() ? "yes" : "no");
    result.notes.push_back(
        fit.is_sound()
            ? fmt::format(
                  "{} = {:.0f} + {:.0f} / sqrt(SDAS) MPa, with a held-out RMSE of {:.1f} MPa.",
                  name, fit.relation.base, fit.relation.slope, fit.held_out_rmse)
            : fmt::format("The tests do not determine how {} depends on SDAS, so it is not mapped.",
                          name));
  }
  Table rows = table.finish();
  if (rows.rows() > 0) result.sections.push_back({"hall_petch", "Hall-Petch", std::move(rows)});
}

}  // namespace

bool has_measured_sdas(const io::Records& tests) {
  return tests.table.find(measured_column) != nullptr;
}

Trained train_sdas(const io::Records& sections, cast::SdasLaw law, const TrainOptions& options,
                   const Control& control) {
  Result result;
  std::vector<model::MeasuredSection> measured =
      read_sections(result, sections, law, options.group_column, control);
  const learn::Trial trial = model::run_trial(law, measured, control);
  TableBuilder scores;
  for_each_score({&trial, 1}, 0, [&](std::string_view method, const learn::Score& score) {
    add_score_cells(scores.text("quantity", "SDAS"), method, score, "pct");
  });
  result.rows = scores.finish();
  note_default(result, {&trial, 1}, "%");
  add_hall_petch(result, measured);
  std::string bytes = to_bytes(model::train(law, std::move(measured), trial, control));
  std::ranges::find(result.facts, "model", [](const auto& fact) { return fact.first; })->second =
      model::checksum_of(bytes);
  return {std::move(result), std::move(bytes)};
}

}  // namespace remelt::jobs
