#include "remelt/jobs/shift_tables.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>
#include <tuple>

#include "remelt/jobs/strength_columns.hpp"

namespace remelt::jobs::shift {
namespace {

constexpr Digits shares = Digits::decimals(3);

std::string column(std::string_view prefix, Family family) {
  return fmt::format("{}_{}", prefix, name_of(family));
}

bool is_papers(const learn::DensitySettings& settings) {
  const auto searched = [](const learn::DensitySettings& s) {
    return std::tuple(s.neighbours, s.sharpness, s.few_rows, s.many_rows);
  };
  return searched(settings) == searched({});
}

void add_curve(TableBuilder& table, const Study& study, const Run& run, const Variant& variant) {
  for (const Stage& stage : run.stages[study.lead]) {
    for (const Family family : families) {
      table.text("split", run.name)
          .text("method", variant.name)
          .number("N", stage.size)
          .text("alloys", name_of(family))
          .number("rmse_MPa", rmse(stage, &Stage::test, family, variant.predictor), megapascals);
    }
  }
}

std::string_view family_of(const model::TensileTest& test) {
  return name_of(is_6060(test) ? Family::lean : Family::other);
}

}  // namespace

std::vector<Stage> table_stages(const Run& run, std::size_t strength) {
  std::vector<Stage> stages;
  std::ranges::copy_if(run.stages[strength], std::back_inserter(stages), [&](const Stage& stage) {
    return run.split.is_table_size(stage.size) && !stage.test.empty();
  });
  return stages;
}

Table table_3(const Run& run) {
  TableBuilder table;
  for (std::size_t strength = 0; strength < run.stages.size(); ++strength) {
    for (const Stage& stage : table_stages(run, strength)) {
      for (const learn::Method method : learn::methods) {
        table.text("strength", model::strength_names[strength])
            .number("N", stage.size)
            .text("method", name_of(method));
        for (const Family family : families) {
          table.number(column("rmse", family),
                       rmse(stage, &Stage::test, family, predictor_of(method)), megapascals);
        }
        const auto covered = [&](const Case& one) {
          return one.estimates[index_of(method)].covers(one.measured) ? 1.0 : 0.0;
        };
        for (const Family family : families) {
          table.number(column("coverage", family), mean(stage.test, family, covered), shares);
        }
      }
    }
  }
  return table.finish();
}

Table paper_table_3() {
  constexpr std::array sizes{567, 1267, 2319};
  constexpr std::array names{"NaMo", "XGBoost", "Hybrid"};
  // As printed: for each strength and model, 6060 at the three sizes, then the other alloys [MPa].
  constexpr std::array<std::array<double, 6>, 6> quoted{{{33.0, 33.0, 33.0, 23.4, 23.4, 23.4},
                                                         {59.8, 44.0, 7.8, 27.4, 18.6, 7.6},
                                                         {22.9, 25.8, 8.7, 16.6, 17.1, 9.4},
                                                         {28.4, 28.4, 28.4, 24.2, 24.2, 24.2},
                                                         {54.6, 39.8, 6.7, 22.3, 14.7, 3.6},
                                                         {20.0, 23.5, 7.7, 15.8, 13.9, 7.2}}};
  TableBuilder table;
  for (std::size_t strength = 0; strength < model::strength_names.size(); ++strength) {
    for (std::size_t size = 0; size < sizes.size(); ++size) {
      for (std::size_t name = 0; name < names.size(); ++name) {
        const std::array<double, 6>& line = quoted[(strength * names.size()) + name];
        table.text("strength", model::strength_names[strength])
            .number("N", sizes[size])
            .text("method", names[name])
            .number("rmse_6060", line[size], Digits::decimals(1))
            .number("rmse_other", line[sizes.size() + size], Digits::decimals(1))
            .text("data", "the paper's, private");
      }
    }
  }
  return table.finish();
}

Table splits(const Study& study) {
  TableBuilder table;
  for (const Run& run : study.runs) {
    std::set<std::string_view> groups;
    for (const std::size_t i : run.split.test) groups.insert(study.tests[i].group);
    table.text("split", run.name)
        .number("training", run.split.training.size())
        .number("6060_enters_after", run.split.entry)
        .number("validation", run.split.validation.size())
        .number("test", run.split.test.size())
        .number("test_groups", groups.size());
  }
  return table.finish();
}

Table table_2(const Study& study, std::span<const Tuning> tunings, bool whole_grid) {
  TableBuilder table;
  for (std::size_t i = 0; i < study.runs.size(); ++i) {
    for (std::size_t rank = 0; rank < tunings[i].grid.size(); ++rank) {
      const auto& [settings, validation_rmse] = tunings[i].grid[rank];
      const bool papers = is_papers(settings);
      if (!whole_grid && rank > 0 && !papers) continue;
      const std::string_view best = papers ? "best and paper" : "best";
      const std::string_view lesser = papers ? "paper" : "";
      table.text("split", study.runs[i].name)
          .text("setting", rank == 0 ? best : lesser)
          .number("rank", rank + 1)
          .number("k", settings.neighbours)
          .number("a", settings.sharpness)
          .number("N1", settings.few_rows)
          .number("N2", settings.many_rows)
          .number("validation_rmse", validation_rmse, megapascals);
    }
  }
  return table.finish();
}

Table ablations(const Study& study, std::span<const Tuning> tunings) {
  TableBuilder table;
  for (std::size_t i = 0; i < study.runs.size(); ++i) {
    const std::vector<Stage>& stages = study.runs[i].stages[study.lead];
    for (const auto& [name, predictor] : variants(tunings[i])) {
      table.text("split", study.runs[i].name)
          .text("method", name)
          .number("c", name == "static_weight" ? tunings[i].static_weight : no_value,
                  Digits::decimals(2));
      for (const Family family : families) {
        table.number(column("mean", family), mean_rmse(stages, &Stage::test, family, predictor),
                     megapascals);
      }
      for (const Family family : families) {
        table.number(column("final", family), rmse(stages.back(), &Stage::test, family, predictor),
                     megapascals);
      }
    }
  }
  return table.finish();
}

Table figure_3(const Study& study) {
  TableBuilder table;
  const Run& run = study.runs.front();
  for (const Stage& stage : run.stages[study.lead]) {
    for (std::size_t i = 0; i < stage.field.size(); ++i) {
      const FieldPoint& point = run.field[i];
      table.number("N", stage.size)
          .number("ageing_C", point.celsius)
          .number("scheil_integral", point.scheil_integral)
          .number("Mg", point.described.heat.composition.mg, Digits::decimals(4))
          .number("Si", point.described.heat.composition.si, Digits::decimals(4))
          .number("weight", stage.field[i][0], shares)
          .number("weight_printed", stage.field[i][1], shares);
    }
  }
  return table.finish();
}

Table figure_3_alloys(const Study& study) {
  std::set<std::tuple<double, double, std::string_view>> alloys;
  for (const std::size_t i : study.runs.front().split.test) {
    const Composition& alloy = study.tests[i].described.heat.composition;
    alloys.emplace(alloy.mg, alloy.si, family_of(study.tests[i]));
  }
  TableBuilder table;
  for (const auto& [mg, si, family] : alloys) {
    table.number("Mg", mg).number("Si", si).text("alloys", family);
  }
  return table.finish();
}

Table figure_4a(const Study& study) {
  TableBuilder table;
  for (const Run& run : study.runs) {
    for (std::size_t place = 0; const std::size_t i : run.split.training) {
      const model::TensileTest& test = study.tests[i];
      table.text("split", run.name)
          .number("N", ++place)
          .text("test", test.name)
          .text("alloys", family_of(test))
          .number("Rp02_MPa", test.measured[model::yield_index])
          .number("Rm_MPa", test.measured[model::tensile_index]);
    }
  }
  return table.finish();
}

Table figure_4b(const Study& study) {
  TableBuilder table;
  for (const Run& run : study.runs) {
    for (const learn::Method method : learn::methods) {
      add_curve(table, study, run, {name_of(method), predictor_of(method)});
    }
  }
  return table.finish();
}

Table figure_4c(const Study& study) {
  TableBuilder table;
  for (const Run& run : study.runs) {
    for (const Stage& stage : run.stages[study.lead]) {
      for (const Family family : families) {
        table.text("split", run.name)
            .number("N", stage.size)
            .text("alloys", name_of(family))
            .number("weight", mean(stage.test, family, &Case::weight), shares)
            .number("weight_printed", mean(stage.test, family, &Case::printed_weight), shares);
      }
    }
  }
  return table.finish();
}

Table figure_5(const Study& study, std::span<const Tuning> tunings) {
  TableBuilder table;
  for (std::size_t i = 0; i < study.runs.size(); ++i) {
    for (const Variant& variant : variants(tunings[i])) {
      add_curve(table, study, study.runs[i], variant);
    }
  }
  return table.finish();
}

}  // namespace remelt::jobs::shift
