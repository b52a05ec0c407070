#include "remelt/jobs/fit_pictures.hpp"

#include <fmt/format.h>

#include <cmath>

#include "remelt/model/parameter_file.hpp"

namespace remelt::jobs {

Section fit_picture(std::span<const model::Observation> rows, std::size_t built_in_rows,
                    const FitPredictions& predictions) {
  constexpr Digits five = Digits::significant(5);
  TableBuilder table;
  for (std::size_t i = 0; i < rows.size(); ++i) {
    if (!rows[i].measured()) continue;
    table.text("quantity", model::property_columns[static_cast<std::size_t>(rows[i].property)])
        .text("group", rows[i].group)
        .text("whose", i < built_in_rows ? "built in" : "yours")
        .number("measured", rows[i].value, five)
        .number("built_in", predictions.built_in[i], five)
        .number("fitted", predictions.fitted[i], five)
        .number("held_out", predictions.held_out[i], five);
  }
  return {.key = "fit", .table = table.finish()};
}

Section parameter_picture(const wrought::Parameters& parameters) {
  TableBuilder table;
  const auto add = [&](const wrought::Parameters& of, std::string_view prefix) {
    for_each_parameter(of, [&](std::string_view section, std::string_view name, double value) {
      const model::Prior prior = model::prior_of(section, name);
      if (prefix.empty()) table.text("parameter", fmt::format("{}.{}", section, name));
      table.number(fmt::format("{}value", prefix), value, Digits::significant(6))
          .number(fmt::format("{}from_prior", prefix),
                  prior.spread > 0 ? std::log(value / prior.median) / prior.spread : no_value,
                  Digits::decimals(2));
    });
  };
  add(parameters, "");
  add(model::built_in_parameters(), "built_in_");
  return {.key = "parameters", .table = table.finish()};
}

}  // namespace remelt::jobs
