#pragma once

#include <gmock/gmock.h>

#include <stdexcept>
#include <string>

#include "io/reading.hpp"
#include "remelt/core/embedded.hpp"
#include "remelt/io/render.hpp"
#include "remelt/jobs/train.hpp"
#include "remelt/model/model_file.hpp"
#include "remelt/model/parameter_file.hpp"

namespace remelt::jobs {

inline HeatsInput heats(std::string_view table, std::string_view histories = {}) {
  HeatsInput input{io::parsed(table)};
  if (!histories.empty()) input.histories = io::parse_records(histories, "h.csv");
  return input;
}

inline double number(const Result& result, std::string_view column, std::size_t row) {
  const NumberCells* const cells = result.rows.numbers(column);
  if (cells == nullptr) throw std::out_of_range("no numbers in " + std::string(column));
  return cells->values.at(row);
}

inline std::string text(const Result& result, std::string_view column, std::size_t row) {
  return io::texts({.table = result.rows}, column).at(row);
}

inline std::string csv(const Table& table) { return render({.rows = table}, io::Format::csv); }

inline model::StrengthModel physics() { return {.parameters = model::built_in_parameters()}; }

/// The simulated plant's tests of the heats that are held out of training, or of the others.
inline HeatsInput plant(bool held_out) {
  const io::Records all = io::parsed(embedded_file("examples/simulated_plant.csv"));
  std::vector<std::size_t> rows;
  for (std::size_t row = 0; row < all.table.rows(); ++row) {
    const std::string_view heat = (*all.table.text("heat"))[row];
    if ((heat.ends_with('3') || heat.ends_with('8')) == held_out) rows.push_back(row);
  }
  return heats(csv(all.table.take(rows)));
}

inline model::StrengthModel trained(const HeatsInput& tests) {
  return model::parse_model(train(tests, model::built_in_parameters()).model_file, "m.remelt");
}

inline const model::StrengthModel& plant_model() {
  static const model::StrengthModel model = trained(plant(false));
  return model;
}

}  // namespace remelt::jobs
