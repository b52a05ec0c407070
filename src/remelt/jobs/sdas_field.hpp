#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "remelt/core/control.hpp"
#include "remelt/core/result.hpp"
#include "remelt/io/field_writer.hpp"
#include "remelt/io/records.hpp"
#include "remelt/model/freezing_field.hpp"
#include "remelt/model/sdas_model.hpp"

namespace remelt::jobs {

inline constexpr std::size_t max_corrected_fields = 100;

/// Stores the field that write produces for this row of the melts, and returns its file's name.
using FieldStore = std::function<std::string(
    std::size_t row, const std::function<void(const io::ByteSink&)>& write)>;

struct SdasFieldOptions {
  model::ArrayChoice choice;
  std::optional<double> limit_um;
  std::optional<double> range;  ///< the simulated alloy's, to turn its rates into times [K]
  FieldStore store;             ///< empty: only the summary is made
  io::FieldFormat format = io::FieldFormat::vtu;
  std::vector<Section>* pictures = nullptr;  ///< gets the tables that only pictures need
};

/// A row for each melt on the SDAS that it would have in this field, and its corrected field.
[[nodiscard]] Result sdas_of_field(io::MeshField field, const io::Records& melts,
                                   const model::SdasModel& model, const SdasFieldOptions& options,
                                   const Control& control = {});

}  // namespace remelt::jobs
