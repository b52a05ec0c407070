#include "remelt/jobs/sdas_field.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "remelt/core/error.hpp"
#include "remelt/jobs/heats_input.hpp"
#include "remelt/jobs/sdas_melts.hpp"
#include "remelt/jobs/sdas_pictures.hpp"
#include "remelt/model/field_rates.hpp"
#include "remelt/model/field_sdas.hpp"

namespace remelt::jobs {
namespace {

struct MeltRow {
  double restriction = no_value;
  model::SdasSummary summary;
  std::string note;
  std::optional<model::FieldSdas> local;  ///< kept only to write its field
  bool is_like_tested = true;
  std::string file;
};

std::vector<io::MeshArray> corrected_arrays(const model::FreezingField& freezing,
                                            const model::FieldSdas& melt, bool is_like_tested,
                                            const model::SdasModel& model) {
  std::vector<std::string> names{"sdas_um", "sdas_low", "sdas_high", "sdas_baseline_um"};
  std::vector<std::size_t> mapped;
  for (std::size_t strength = 0; strength < model.strengths.size(); ++strength) {
    if (!model.strengths[strength] || !is_like_tested) continue;
    mapped.push_back(strength);
    for (const auto& [end, part] : strength_parts) {
      names.push_back(fmt::format("{}{}", model::strength_names[strength], end));
    }
  }
  std::vector<std::vector<float>> values(names.size());
  parallel_for(values.size(), [&](std::size_t k) { values[k].resize(freezing.slowness.size()); });
  io::for_stretches(freezing.slowness.size(), [&](std::size_t begin, std::size_t end) {
    for (std::size_t i = begin; i < end; ++i) {
      const auto [spacing, baseline] = melt.at(freezing.slowness[i]);
      std::size_t k = 0;
      for (const double value : {spacing.value, spacing.low, spacing.high, baseline}) {
        values[k++][i] = static_cast<float>(value);
      }
      if (mapped.empty()) continue;
      const auto strengths = model.strength(spacing);
      for (const std::size_t strength : mapped) {
        for (const auto& [name, part] : strength_parts) {
          values[k++][i] = static_cast<float>(strengths[strength].*part);
        }
      }
    }
  });
  std::vector<io::MeshArray> arrays;
  arrays.reserve(names.size());
  for (std::size_t k = 0; k < names.size(); ++k) arrays.push_back({names[k], std::move(values[k])});
  return arrays;
}

/// As in tables, an array of the user's with a name of ours gains the suffix _input.
void make_room(std::vector<io::MeshArray>& theirs, const std::string& name) {
  const auto named = [&](const std::string& wanted) {
    return std::ranges::find(theirs, wanted, &io::MeshArray::name);
  };
  const auto namesake = named(name);
  if (namesake == theirs.end()) return;
  std::string other = name;
  while (named(other) != theirs.end()) other += "_input";
  namesake->name = other;
}

void write_fields(io::MeshField& field, const model::FreezingField& freezing,
                  std::vector<MeltRow>& rows, const model::SdasModel& model,
                  const SdasFieldOptions& options, const Control& control) {
  io::prepare_for(field, options.format, freezing.cells);
  std::vector<io::MeshArray>& arrays =
      freezing.cells ? field.mesh.cell_arrays : field.mesh.point_arrays;
  const std::size_t given = arrays.size();
  for (std::size_t i = 0; i < rows.size(); ++i) {
    const std::optional<model::FieldSdas>& melt = rows[i].local;
    if (!melt) continue;
    control.report("Writing the fields", static_cast<double>(i) / static_cast<double>(rows.size()));
    arrays.resize(given);
    for (io::MeshArray& array : corrected_arrays(freezing, *melt, rows[i].is_like_tested, model)) {
      make_room(arrays, array.name);
      arrays.push_back(std::move(array));
    }
    rows[i].file = options.store(i, [&](const io::ByteSink& sink) {
      io::write_field(field, options.format, freezing.cells, sink);
    });
  }
}

Table summary_table(const std::vector<MeltRow>& rows, std::vector<std::string> notes,
                    const SdasFieldOptions& options) {
  constexpr Digits hundredths = Digits::decimals(2);
  constexpr Digits share = Digits::decimals(4);
  TableBuilder columns;
  for (std::size_t i = 0; i < rows.size(); ++i) {
    const model::SdasSummary& summary = rows[i].summary;
    columns.number("sdas_um", summary.mean.value, hundredths)
        .number("sdas_low", summary.mean.low, hundredths)
        .number("sdas_high", summary.mean.high, hundredths)
        .number("sdas_min_um", summary.least, hundredths)
        .number("sdas_max_um", summary.greatest, hundredths)
        .number("sdas_baseline_um", summary.baseline, hundredths)
        .number("Q", rows[i].restriction, hundredths);
    if (options.limit_um) {
      columns.number("share_above", summary.share_above.value, share)
          .number("share_above_low", summary.share_above.low, share)
          .number("share_above_high", summary.share_above.high, share);
    }
    if (options.store) columns.text("file", rows[i].file);
    model::append_note(notes[i], rows[i].note);
    columns.text("notes", notes[i]);
  }
  return columns.finish();
}

void require_sound(const SdasFieldOptions& options, std::size_t melts) {
  if (const double limit = options.limit_um.value_or(1);
      !has_value(limit) || limit < 1 || limit > 1e4) {
    throw InputError("--limit: give an SDAS in um, from 1 to 10000");
  }
  if (options.store && melts > max_corrected_fields) {
    throw InputError(fmt::format(
        "-o would get {} fields, but the limit is {}: give fewer melts, or write only the summary "
        "with -o FILE.csv",
        melts, max_corrected_fields));
  }
}

}  // namespace

Result sdas_of_field(io::MeshField field, const io::Records& melts, const model::SdasModel& model,
                     const SdasFieldOptions& options, const Control& control) {
  require_sound(options, melts.table.rows());
  model::FreezingField freezing = model::freezing_field(field, options.choice);
  const double stated_range = model::stated_range(field);
  if (freezing.from_rate) {
    model::convert_rates(freezing, field.source, options.range.value_or(stated_range), melts,
                         model.law);
  } else if (options.range) {
    throw InputError("--set range_K is for a field of cooling rates: leave it out here");
  }
  const model::SlownessHistogram histogram(freezing);
  if (histogram.bins.empty()) {
    throw InputError(field.source +
                     ": nothing that froze has a volume or a metal_fraction above 0");
  }
  std::string time_note = model::freezing_time_note(std::exp(histogram.least));
  if (histogram.greatest > histogram.least) {
    model::append_note(time_note, model::freezing_time_note(std::exp(histogram.greatest)));
  }
  if (freezing.unfrozen_share > 0) {
    model::append_note(
        time_note,
        fmt::format("{:.3g} % of the metal has no freezing time, and may be the coarsest",
                    100 * freezing.unfrozen_share));
  }
  Result result{.notes = freezing.notes};
  std::vector<MeltRow> rows(melts.table.rows());
  std::vector<std::string> notes = for_each_melt(
      result, melts, model,
      [&](std::size_t i, const model::MeltSdas& melt, model::RowReader&) {
        model::FieldSdas local(histogram, model, melt);
        MeltRow& row = rows[i];
        row.restriction = melt.growth_restriction();
        row.summary = local.summary(options.limit_um.value_or(no_value));
        double& most = row.summary.share_above.high;
        most += freezing.unfrozen_share * (1 - most);
        row.note = time_note;
        if (!options.store) return;
        const std::string refusal = strength_refusal(model, melt);
        row.is_like_tested = refusal.empty();
        model::append_note(row.note, row.is_like_tested ? untested_note(model, row.summary.least,
                                                                        row.summary.greatest)
                                                        : refusal);
        row.local.emplace(std::move(local));
      },
      control);
  if (options.store) {
    write_fields(field, freezing, rows, model, options, control);
    note_strengths(result, model);
  }
  result.rows = joined(melts.table, summary_table(rows, std::move(notes), options));
  if (options.pictures != nullptr) {
    control.report("Drawing", 0);
    const bool is_ours = has_value(stated_range);
    *options.pictures =
        field_pictures({field, freezing, histogram, is_ours}, result.rows, melts, model);
  }

  const std::string places = freezing.cells ? "cells" : "points";
  const std::string measure = freezing.weights.by_volume ? "volume" : "count";
  result.notes.push_back(
      fmt::format("sdas_um is the mean. Means and shares are by {}, over the {} {} that froze.",
                  measure, freezing.slowness.size() - freezing.masked, places));
  result.notes.insert(result.notes.end(), field.notes.begin(), field.notes.end());
  result.facts.emplace_back("weighted_by", measure);
  result.facts.emplace_back(places, static_cast<double>(freezing.slowness.size()));
  result.facts.emplace_back("masked", static_cast<double>(freezing.masked));
  if (options.limit_um) result.facts.emplace_back("limit_um", *options.limit_um);
  return result;
}

}  // namespace remelt::jobs
