#include "remelt/jobs/study_sdas.hpp"

#include <algorithm>

#include "remelt/jobs/sdas_study_tables.hpp"
#include "remelt/model/sdas_model_file.hpp"

namespace remelt::jobs {
namespace {

/// Every table carries the label, since each can travel as a file of its own.
Table labelled(Table table) {
  table.set_text("data", std::vector<std::string>(table.rows(), "simulated"));
  return table;
}

std::vector<Section> sections_of(const sdas_study::Study& study) {
  std::vector<Section> sections{
      {"settings", "The grid search's choice, beside the paper's", chosen_settings(study)},
      {"figure_6", "Figure 6: the baseline, which is blind to chemistry", baseline_curve(study)},
      {"figure_7", "Figure 7: Ti in the 12 mm cylinder (the paper: 18.0 to 13.5 um at 4.1 K/s)",
       titanium_curve(study)},
      {"figure_9b", "Figure 9b: importances (the paper: 0.51 for time and 0.46 for Q)",
       importances(study)},
      {"variance", "Each element's share of the chemical variance (the paper: over 97 % for Ti)",
       variance_shares(study)},
      {"design", "Table 1: the Sobol design and its ground truth",
       points_table(study.design.points), true},
      {"tuning_design", "The points of the grid search", points_table(study.design.tuning), true},
      {"grid", "Every setting of the grid search", grid_scores(study), true},
      {"figure_8", "Figure 8: parity on the test rows", parity(study), true},
      {"figure_9a", "Figure 9a: the distribution of errors", error_histogram(study), true},
      {"figure_10", "Figure 10: change of SDAS as each element crosses its range",
       element_sweeps(study), true}};
  for (Section& section : sections) section.table = labelled(std::move(section.table));
  return sections;
}

}  // namespace

SdasStudy study_sdas(const SdasStudyOptions& options, const Control& control) {
  auto [times, curves] = options.paper_rates
                             ? sdas_study::SolvedCylinders{sdas_study::paper_times()}
                             : sdas_study::solve_cylinders(control);
  const sdas_study::Study study = sdas_study::run_study(times, options.grid, options.seed, control);
  Result result{
      .title = "Error on held-out points with 0.25 um of noise, averaged over ten splits",
      .rows = labelled(scores(study)),
      .sections = sections_of(study),
      .facts = {{"data", "simulated"},
                {"rates", options.paper_rates ? "paper" : "solved"},
                {"seed", static_cast<double>(options.seed)}},
      .notes = {
          "All data are simulated from the paper's Equation 4: the scores show how well trees "
          "learn that formula, not their accuracy on real metal.",
          "Equation 4 lets Ti refine without limit, but Ti beyond 0.10 wt% forms (Al,Si)3Ti "
          "and refines no further. The default law stops there.",
          options.paper_rates
              ? "The paper gives the rates at 4 and 12 mm. The three between follow a power "
                "of the diameter through those two."
              : "The freezing times are from one solve of examples/stepped_cylinders.toml. "
                "--paper-rates takes the paper's own."}};
  if (!options.paper_rates) {
    result.sections.push_back({"figures_4_5", "Figures 4 and 5: how each cylinder freezes",
                               labelled(std::move(curves)), true});
  }
  return {std::move(result),
          model::to_bytes(model::surrogate_model(
              study.surrogate, {std::ranges::min(times), std::ranges::max(times)}))};
}

}  // namespace remelt::jobs
