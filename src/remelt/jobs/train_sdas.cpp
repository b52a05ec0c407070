#include "remelt/jobs/train_sdas.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <set>

#include "remelt/core/error.hpp"
#include "remelt/jobs/scores.hpp"
#include "remelt/jobs/sdas_melts.hpp"
#include "remelt/jobs/trial_pictures.hpp"
#include "remelt/model/model_envelope.hpp"
#include "remelt/model/sdas_model_file.hpp"
#include "remelt/model/sdas_query.hpp"
#include "remelt/model/section_time.hpp"
#include "remelt/model/test_columns.hpp"
#include "remelt/model/test_groups.hpp"

namespace remelt::jobs {
namespace {

constexpr std::string_view measured_column = "sdas_measured_um";

/// Laboratories differ by 10 to 20 %. A threefold gap is a slip, and would ruin every interval.
void require_plausible(model::RowReader& reader, double measured, double expected) {
  if (measured > 3 * expected || expected > 3 * measured) {
    reader.add_fault(measured_column,
                     fmt::format("{:g} um is over threefold from the law's {:.1f} um: check the "
                                 "decimal mark, and the freezing time and its unit",
                                 measured, expected));
  }
}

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
  const model::MeltColumns melts(records);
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
        const model::Melt poured = melts.read(reader);
        const model::MeasuredSection section{groups.of(row, poured.composition),
                                             poured,
                                             times.read(reader, melt),
                                             sdas,
                                             {reader.optional(yields), reader.optional(tensiles)}};
        model::require_ordered(reader, section.strengths[0], section.strengths[1]);
        if (reader.fault().empty())
          require_plausible(reader, sdas, melt.at(section.freezing_time).value);
        if (reader.fault().empty()) sections[row] = section;
      },
      control);
  const std::size_t left_out = std::erase_if(
      sections, [](const model::MeasuredSection& section) { return !has_value(section.sdas_um); });
  if (sections.empty()) {
    throw InputError(
        fmt::format("{} has no sound row with a measured SDAS{}{}", records.source,
                    result.failed_rows > 0 ? ":\n" : "",
                    result.failed_rows > 0 ? fmt::to_string(fmt::join(result.notes, "\n")) : ""));
  }
  if (left_out > result.failed_rows) {
    result.notes.push_back(
        fmt::format("{} rows have no measured SDAS.", left_out - result.failed_rows));
  }
  return sections;
}

void join_alike_melts(Result& result, std::vector<model::MeasuredSection>& sections) {
  std::vector<model::Specimen> specimens;
  specimens.reserve(sections.size());
  for (model::MeasuredSection& section : sections) {
    specimens.push_back({&section.group, section.melt.composition, section.freezing_time});
  }
  const std::size_t joined = join_alike_groups(specimens);
  if (joined > 0) result.notes.push_back(model::joined_note(joined));
}

/// One melt still shows a foundry's offset, if its sections are held out by freezing time.
void split_a_single_group(Result& result, std::vector<model::MeasuredSection>& sections) {
  std::set<std::string> groups;
  std::set<double> times;
  for (const model::MeasuredSection& section : sections) {
    groups.insert(section.group);
    times.insert(section.freezing_time);
  }
  if (groups.size() > 1 || times.size() < 2) return;
  for (model::MeasuredSection& section : sections) {
    section.group = fmt::to_string(section.freezing_time);
  }
  result.notes.emplace_back(
      "All sections are of one melt, so each freezing time is held out in turn. The scores say "
      "nothing of other melts: add sections of some.");
}

Table score_table(const learn::Trial& trial) {
  TableBuilder table;
  for_each_score(
      {&trial, 1}, 0,
      [&](std::string_view method, const learn::Score& score) {
        add_score_cells(table.text("quantity", "SDAS"), method, score, "um");
      },
      model::from_log_spacing);
  for_each_score({&trial, 1}, 0, [&](std::string_view, const learn::Score& score) {
    table.number("rmse_pct", score.rmse(), Digits::decimals(2))
        .number("bias_pct", score.bias(), Digits::decimals(2));
  });
  return table.finish();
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

struct Scored {
  Result result;
  std::vector<model::MeasuredSection> sections;
  learn::Trial trial;
};

Scored score(const io::Records& sections, cast::SdasLaw law, const TrainOptions& options,
             const Control& control) {
  Result result;
  std::vector<model::MeasuredSection> measured =
      read_sections(result, sections, law, options.group_column, control);
  if (options.group_column.empty()) {
    join_alike_melts(result, measured);
    split_a_single_group(result, measured);
  }
  learn::Trial trial = model::run_trial(measured, law, control);
  result.rows = score_table(trial);
  note_default(result, {&trial, 1}, "%");
  add_hall_petch(result, measured);
  if (options.pictures != nullptr) *options.pictures = section_pictures(trial, control);
  return {std::move(result), std::move(measured), std::move(trial)};
}

}  // namespace

bool has_measured_sdas(const io::Records& tests) {
  const NumberCells* const spacings = tests.table.numbers(measured_column);
  if (spacings == nullptr) return false;
  // An empty column beside tensile tests is part of a laboratory's form.
  return std::ranges::any_of(spacings->values, has_value) || !spacings->unreadable.empty() ||
         (tests.table.find("Rp02_MPa") == nullptr && tests.table.find("Rm_MPa") == nullptr);
}

Result evaluate_sdas(const io::Records& sections, cast::SdasLaw law, const TrainOptions& options,
                     const Control& control) {
  return score(sections, law, options, control).result;
}

Trained train_sdas(const io::Records& sections, cast::SdasLaw law, const TrainOptions& options,
                   const Control& control) {
  auto [result, measured, trial] = score(sections, law, options, control);
  std::string bytes = to_bytes(model::train(std::move(measured), law, trial, control));
  std::ranges::find(result.facts, "model", [](const auto& fact) { return fact.first; })->second =
      model::checksum_of(bytes);
  return {std::move(result), std::move(bytes)};
}

}  // namespace remelt::jobs
