#include "remelt/jobs/study_shift.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "remelt/core/embedded.hpp"
#include "remelt/core/error.hpp"
#include "remelt/jobs/shift_tables.hpp"
#include "remelt/jobs/simulated_data.hpp"
#include "remelt/jobs/strength_columns.hpp"
#include "remelt/model/test_dataset.hpp"

namespace remelt::jobs {
namespace {

using shift::Run;
using shift::Stage;
using shift::Study;

constexpr std::string_view plant_path = "examples/simulated_plant.csv";

/// Rp0.2, as in the paper, unless Rm was measured more than twice as often.
std::size_t lead_strength(const std::vector<model::TensileTest>& tests) {
  const auto count = [&](std::size_t strength) {
    return std::ranges::count_if(
        tests, [&](const model::TensileTest& test) { return has_value(test.measured[strength]); });
  };
  return count(model::tensile_index) > 2 * count(model::yield_index) ? model::tensile_index
                                                                     : model::yield_index;
}

std::vector<Run> plan_runs(Result& result, const std::vector<model::TensileTest>& tests,
                           const std::string& source, std::uint64_t seed) {
  std::vector<Run> runs;
  try {
    runs.push_back({"rows", shift::split_rows(tests, seed)});
  } catch (const InputError& error) {
    throw InputError(fmt::format("{}: {}", source, error.what()));
  }
  try {
    runs.push_back({"alloys", shift::split_alloys(tests, seed)});
  } catch (const InputError& error) {
    result.notes.push_back(fmt::format("The split by alloys is left out: {}.", error.what()));
  }
  return runs;
}

/// The mean RMSE over the table sizes, as a table and as facts.
Table add_means(Result& result, const Study& study) {
  TableBuilder table;
  for (const Run& run : study.runs) {
    for (const learn::Method method : learn::methods) {
      table.text("split", run.name).text("method", name_of(method));
      for (std::size_t strength = 0; strength < run.stages.size(); ++strength) {
        const double error = mean_rmse(table_stages(run, strength), &Stage::test,
                                       shift::Family::all, shift::predictor_of(method));
        const std::string name = fmt::format("{}_mean_rmse", model::strength_names[strength]);
        table.number(name, error, megapascals);
        result.facts.emplace_back(fmt::format("{}_{}{}", name, name_of(method),
                                              &run == study.runs.data() ? "" : "_by_alloy"),
                                  error);
      }
    }
  }
  return table.finish();
}

void note_gaps(Result& result, const Study& study) {
  for (const Run& run : study.runs) {
    const auto sizes_where = [&](std::size_t strength, const auto& holds) {
      std::vector<std::size_t> sizes;
      for (const Stage& stage : run.stages[strength]) {
        if (holds(stage)) sizes.push_back(stage.size);
      }
      return fmt::to_string(fmt::join(sizes, ", "));
    };
    const std::string failed = sizes_where(study.lead, std::mem_fn(&Stage::printed_failed));
    if (!failed.empty()) {
      result.notes.push_back(fmt::format(
          "Split by {}: Algorithm 1 as printed fails at N = {}, where Mg, Si, T or I has an "
          "interquartile range of zero or the tests are fewer than k. Its cells are empty.",
          run.name, failed));
    }
    for (std::size_t strength = 0; strength < run.stages.size(); ++strength) {
      const std::string unscored =
          sizes_where(strength, [](const Stage& stage) { return stage.test.empty(); });
      if (unscored.empty()) continue;
      result.notes.push_back(
          fmt::format("Split by {}: too few tests have {} to score it at N = {}.", run.name,
                      model::strength_names[strength], unscored));
    }
  }
}

void add_tables(Result& result, const Study& study, bool simulated) {
  std::vector<shift::Tuning> tunings;
  tunings.reserve(study.runs.size());
  for (const Run& run : study.runs) tunings.push_back(shift::tune(run.stages[study.lead]));
  // Every table carries the label, since each can travel as a file of its own.
  const auto labelled = [&](Table table) {
    if (simulated) table.set_text("data", std::vector<std::string>(table.rows(), "simulated"));
    return table;
  };
  const auto add = [&](std::string key, std::string title, Table table) -> Section& {
    return result.sections.emplace_back(
        Section{std::move(key), std::move(title), labelled(std::move(table))});
  };
  const std::string_view lead = model::strength_names[study.lead];

  result.title = "Table 3: test RMSE in MPa, and coverage of the 90 % intervals, split by rows";
  result.rows = labelled(table_3(study.runs.front()));
  if (study.runs.size() > 1) {
    add("table_3_by_alloy", "The same on alloys that training never saw", table_3(study.runs[1]));
  }
  result.sections.push_back({"paper_table_3",
                             "The paper's own Table 3. It rests on private data and the "
                             "proprietary NaMo model, so it can be neither repeated nor compared",
                             shift::paper_table_3()});
  add("splits", "Tests in each part", splits(study));
  add("table_2", fmt::format("Table 2: mean validation RMSE of {} over all sizes, in MPa", lead),
      table_2(study, tunings, false));
  add("ablations",
      fmt::format("Changes to the blend: test RMSE of {} in MPa, over all sizes and at the last",
                  lead),
      ablations(study, tunings));
  add("means", "Mean test RMSE over the sizes of Table 3, in MPa", add_means(result, study));

  const auto add_long = [&](std::string key, std::string title, Table table) {
    add(std::move(key), std::move(title), std::move(table)).for_plotting = true;
  };
  add_long("table_2_grid", "Table 2: every setting", table_2(study, tunings, true));
  add_long("figure_3", "Figure 3: the weight over Mg and Si", figure_3(study));
  add_long("figure_3_alloys", "Figure 3: the test alloys", figure_3_alloys(study));
  add_long("figure_4a", "Figure 4a: the training tests in order", figure_4a(study));
  add_long("figure_4b", "Figure 4b: test RMSE against N", figure_4b(study));
  add_long("figure_4c", "Figure 4c: mean weight against N", figure_4c(study));
  add_long("figure_5", "Figure 5: changes to the blend against N", figure_5(study, tunings));
}

}  // namespace

HeatsInput simulated_plant() {
  return {io::parse_records(embedded_file(plant_path), std::string(plant_path))};
}

Result study_shift(const HeatsInput& input, const wrought::Parameters& parameters,
                   const ShiftOptions& options, const Control& control) {
  Result result = start_result(input);
  Study study{read_and_note(result, input, options.group_column)};
  study.runs = plan_runs(result, study.tests, input.heats.source, options.seed);
  study.lead = lead_strength(study.tests);
  study.solved = solve_tests(parameters, study.tests, control);
  study.runs.front().field = shift::field_points(parameters, study.tests);
  fit_stages(study, control);

  const bool simulated = is_simulated(input.heats);
  result.facts = {{"data", simulated ? "simulated" : input.heats.source},
                  {"seed", static_cast<double>(options.seed)},
                  {"figures_of", std::string(model::strength_names[study.lead])}};
  add_tables(result, study, simulated);
  note_gaps(result, study);
  if (simulated) {
    result.notes.emplace_back(
        "The plant is simulated: it shows how the methods learn, not their accuracy on real "
        "metal.");
  }
  return result;
}

}  // namespace remelt::jobs
