#include "remelt/jobs/train.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "remelt/core/error.hpp"
#include "remelt/model/model_envelope.hpp"
#include "remelt/model/model_file.hpp"

namespace remelt::jobs {

Trained train(const HeatsInput& input, const wrought::Parameters& parameters,
              const TrainOptions& options, const Control& control) {
  Result result = start_result(input);
  const model::HeatTable table(input.heats, input.histories);
  model::TensileTests found = read_tests(table, options.group_column);
  if (found.unmeasured == table.size()) {
    throw InputError(fmt::format("{} has no value in Rp02_MPa or Rm_MPa", input.heats.source));
  }
  std::vector<model::Assumed> assumed(found.tests.size());
  std::ranges::transform(found.tests, assumed.begin(),
                         [](const model::TensileTest& test) { return test.described.assumed; });
  note_assumptions(result, assumed);
  note_faults(result, input.heats.source, found.faults, table.size() - found.unmeasured);
  if (found.unmeasured > 0) {
    result.notes.push_back(fmt::format("{} rows have no measured strength.", found.unmeasured));
  }
  const model::StrengthModel model = model::train(parameters, std::move(found.tests), control);
  TableBuilder summary;
  for (std::size_t strength = 0; strength < model.learned.size(); ++strength) {
    summary.text("strength", model::strength_names[strength])
        .number("tests", std::ranges::count_if(model.tests, [&](const model::TensileTest& test) {
                  return has_value(test.measured[strength]);
                }));
  }
  result.rows = summary.finish();
  std::string bytes = to_bytes(model);
  result.facts.emplace_back("model", model::checksum_of(bytes));
  return {std::move(result), std::move(bytes)};
}

}  // namespace remelt::jobs
