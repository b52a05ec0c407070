#include <fmt/format.h>

#include <algorithm>

#include "remelt/io/number_text.hpp"
#include "remelt/io/text.hpp"
#include "remelt/io/vocabulary.hpp"
#include "remelt/plan/standards_sheet.hpp"

namespace remelt::plan {
namespace {

using Place = StandardsSheet::Place;
using Form = io::Expression::Form;

/// Less than this, with no unit, is more likely in ksi [MPa].
constexpr double least_bare_strength = 50;

/// A quantity's columns: of its least and greatest values, of either, and of its unit.
struct Columns {
  std::string_view like;  // the column of a table of heats that has its units
  Place min, max, bare, unit;
  Form bare_form;  // what a figure alone in the bare column is
};

/// In MPa or mm.
struct Span {
  double low = no_value;
  double high = no_value;
  bool low_included = true;
};

void read_cell(StandardsSheet& sheet, std::size_t row, const Columns& columns, Place column,
               Form if_plain, Span& span) {
  const std::string_view text = sheet.at(row, column);
  if (!column || text.empty()) return;
  const io::KnownColumn& quantity = *io::meaning_of(columns.like).column;
  const std::optional<io::Expression> read = io::scan_expression(text);
  if (!read || read->form == Form::spread || read->first.value < 0) {
    sheet.refuse(row, column, io::cite(text) + " is no limit; give a number or a range like 3-25");
  }
  std::string name = read->first.unit;
  if (name.empty()) name = sheet.headers()[*column].unit;
  if (name.empty()) name = sheet.at(row, columns.unit);
  const io::Unit* unit = name.empty() ? quantity.unit : quantity.find_unit(name);
  if (unit == nullptr) sheet.refuse(row, column, "give one of the units " + quantity.unit_names());
  const auto value_of = [&](const io::TypedNumber& number) {
    const bool in_thousands = io::lower_case(name) == "psi";
    return quantity.convert(in_thousands ? value_or(number.if_grouped, number.value) : number.value,
                            *unit);
  };
  const double first = value_of(read->first);
  if (columns.like == "Rm_MPa" && name.empty() && first > 0 && first < least_bare_strength) {
    sheet.refuse(row, column, "this is low for MPa; add the unit to the header, as in Rm_min_ksi");
  }
  const Form form = read->form == Form::plain ? if_plain : read->form;
  (form == Form::below ? span.high : span.low) = first;
  if (form == Form::range) span.high = value_of(read->second);
  if (text.starts_with('>') && !text.starts_with(">=")) span.low_included = false;
  if (span.low > span.high) sheet.refuse(row, column, "the minimum is above the maximum");
}

Span read_span(StandardsSheet& sheet, std::size_t row, const Columns& columns) {
  Span span;
  read_cell(sheet, row, columns, columns.bare, columns.bare_form, span);
  read_cell(sheet, row, columns, columns.min, Form::above, span);
  read_cell(sheet, row, columns, columns.max, Form::below, span);
  return span;
}

}  // namespace

std::vector<TemperBand> read_minima(StandardsSheet& sheet) {
  const Place stress_unit = sheet.take({"stressunit", "unit"});
  const auto strength = [&](std::initializer_list<std::string_view> keys) {
    return Columns{
        "Rm_MPa",   sheet.take(keys, "min"), sheet.take(keys, "max"), sheet.take(keys), stress_unit,
        Form::above};
  };
  const std::array strengths{
      strength({"rp02", "rp", "yield", "yieldstrength", "ys", "proofstress"}),
      strength({"rm", "uts", "tensile", "tensilestrength", "ultimate"})};
  if (std::ranges::none_of(strengths, [](const Columns& c) { return c.min || c.max || c.bare; })) {
    return {};
  }
  const std::initializer_list<std::string_view> wall_keys{"wall", "thickness", "wallthickness"};
  const Place wall_unit = sheet.take({"wallunit", "thicknessunit"});
  const Columns walls{"wall_mm",
                      sheet.take(wall_keys, "min"),
                      sheet.take(wall_keys, "max"),
                      sheet.take(wall_keys),
                      wall_unit,
                      Form::below};
  const Place from = sheet.take({"wallfrom", "thicknessfrom"});
  const Place over = sheet.take({"wallover", "thicknessover"});
  const Place up_to = sheet.take({"wallupto", "thicknessupto", "wallto", "thicknessto"});
  const Place temper = sheet.take({"temper", "zustand", "condition"});
  const Place form = sheet.take({"form", "product", "productform"});

  std::vector<TemperBand> bands;
  for (const std::size_t row : sheet.rows()) {
    TemperBand band{.alloy = sheet.alloy(row),
                    .temper = std::string(sheet.at(row, temper)),
                    .form = std::string(sheet.at(row, form)),
                    .standard = sheet.standard(row)};
    for (std::size_t i = 0; i < strengths.size(); ++i) {
      const Span span = read_span(sheet, row, strengths[i]);
      band.strength.min[i] = span.low;
      band.strength.max[i] = span.high;
    }
    if (!band.strength.any()) continue;
    if (band.temper.empty()) std::tie(band.alloy, band.temper) = split_temper(sheet.alloy(row));
    if (band.temper.empty() && temper) {
      if (bands.empty() || bands.back().alloy != band.alloy) {
        sheet.refuse(row, temper, "name the temper");
      }
      band.temper = bands.back().temper;
    }
    band.key = designation_key(band.alloy) + designation_key(band.temper);
    Span wall = read_span(sheet, row, walls);
    read_cell(sheet, row, walls, from, Form::above, wall);
    read_cell(sheet, row, walls, over, Form::above, wall);
    read_cell(sheet, row, walls, up_to, Form::below, wall);
    (wall.low_included && sheet.at(row, over).empty() ? band.from : band.over) = wall.low;
    band.up_to = wall.high;
    band.notes = sheet.notes(
        row, fmt::format("The minima of {} {} ({})", band.alloy, band.temper, band.standard));
    bands.push_back(std::move(band));
  }
  return bands;
}

}  // namespace remelt::plan
