#include "remelt/commands/models.hpp"

#include <nlohmann/json.hpp>

#include "remelt/model/model_envelope.hpp"
#include "remelt/model/model_file.hpp"
#include "remelt/model/sdas_model_file.hpp"

namespace remelt::commands {

ParsedModel parse_any_model(std::string_view bytes, const std::string& source,
                            const Control& control) {
  bool of_sdas = false;
  model::open_model(bytes, source,
                    [&](const nlohmann::json& content) { of_sdas = content.at("kind") == "sdas"; });
  if (of_sdas) {
    return {.sdas = std::make_shared<model::SdasModel>(
                model::parse_sdas_model(bytes, source, control))};
  }
  return {std::make_shared<model::StrengthModel>(model::parse_model(bytes, source, control))};
}

model::SdasModel read_sdas_model(const Arguments& arguments) {
  if (const auto kept = arguments.inputs.parsed(arguments.model).sdas) return *kept;
  return model::parse_sdas_model(arguments.inputs.read(arguments.model), arguments.model);
}

}  // namespace remelt::commands
