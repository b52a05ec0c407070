#pragma once

#include <fmt/format.h>

#include <nlohmann/json.hpp>
#include <string>
#include <string_view>

#include "remelt/core/error.hpp"
#include "remelt/learn/blob.hpp"
#include "remelt/model/model_envelope.hpp"

namespace remelt::model {

struct ModelKind {
  std::string_view name;
  int equations;             ///< their present version
  std::string_view refusal;  ///< for a file of another kind
};

/// Opens a model file of this kind, and names the model that from_json(content, outdated) makes of
/// it. Every InputError names the source.
[[nodiscard]] auto read_model_file(std::string_view bytes, const std::string& source,
                                   const ModelKind& kind, const auto& from_json) {
  try {
    const nlohmann::json stored = unseal(bytes);
    if (learn::read_member(stored, "kind") != kind.name)
      throw InputError(std::string(kind.refusal));
    const int equations = learn::read_count(stored, "equations");
    if (equations > kind.equations) {
      throw InputError("the model was made by a later remelt, for other equations: upgrade remelt");
    }
    auto model = from_json(stored, equations < kind.equations);
    model.name = checksum_of(bytes);
    return model;
  } catch (const InputError& error) {
    throw InputError(fmt::format("{}: {}", source, error.what()));
  } catch (const nlohmann::json::exception&) {
    throw InputError(fmt::format("{}: the model is damaged: train it again", source));
  }
}

}  // namespace remelt::model
