#include "remelt/jobs/train.hpp"

#include "remelt/model/model_envelope.hpp"
#include "remelt/model/model_file.hpp"

namespace remelt::jobs {

Trained train(const HeatsInput& input, const wrought::Parameters& parameters,
              const TrainOptions& options, const Control& control) {
  auto [result, tests, trials] = evaluate(input, parameters, options, control);
  const model::StrengthModel model = model::train(parameters, std::move(tests), trials, control);
  std::string bytes = to_bytes(model);
  result.facts.emplace_back("model", model::checksum_of(bytes));
  return {std::move(result), std::move(bytes)};
}

}  // namespace remelt::jobs
