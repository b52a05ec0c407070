#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "remelt/io/output_folder.hpp"
#include "remelt/jobs/sdas_field.hpp"

/// All of `sdas`, whatever its file turns out to be.
namespace remelt::jobs {

struct SdasRequest {
  struct File {
    std::string source;
    std::string bytes;
  };
  File file;
  std::optional<File> melts;
  io::ReadOptions reading;  ///< of both; what concerns elements and heats goes to the melts
  /// Called on a table of sections once it is read.
  std::function<void(io::Records&)> amend_table;
  std::string probe;
  std::string array;
  std::optional<double> limit_um;

  /// Gets a file for each melt's field, if there is a folder.
  std::function<void(const std::string& name, const io::FileContent&)> add_to_folder;
  /// Otherwise this file gets the field, if it has a field's extension and there is one melt.
  std::string output;
  std::function<void(const io::FileContent&)> write_output;
  std::vector<Section>* pictures = nullptr;  ///< gets the tables that only pictures need
};

/// The built-in law of this name; if it is empty, the default. A trained model must be of that law.
[[nodiscard]] model::SdasModel with_law(std::optional<model::SdasModel> trained,
                                        const std::string& source, const std::string& law);

/// Throws InputError for an option that does not fit the kind of file.
[[nodiscard]] Result sdas(SdasRequest request, const model::SdasModel& model,
                          const Control& control = {});

}  // namespace remelt::jobs
