#include "remelt/io/long_form.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "remelt/core/error.hpp"
#include "remelt/io/data_rows.hpp"
#include "remelt/io/file_columns.hpp"
#include "remelt/io/grid_rows.hpp"
#include "remelt/io/layout.hpp"
#include "remelt/io/limits.hpp"
#include "remelt/io/long_header.hpp"
#include "remelt/io/text.hpp"
#include "remelt/io/vocabulary.hpp"

namespace remelt::io {
namespace {

constexpr std::size_t none = std::string::npos;

/// Gathers the rows of each sample. A name that comes again begins another burn or test.
class Pivot {
 public:
  Pivot(const Grid& grid, LongHeader header) : grid_(grid), header_(std::move(header)) {}

  /// Takes the heat of the rows below from a certificate's title, if this row is one.
  bool take_heat(std::size_t row) {
    const std::string_view heat = header_.keys.empty() ? heat_in_title(grid_, row) : "";
    if (heat.empty()) return false;
    key_ = heat_ = heat;
    return true;
  }

  void add(std::size_t row, const std::string& source) {
    std::string key;
    for (const std::size_t column : header_.keys) key.append(grid_.at(row, column)).push_back('\0');
    // A sample may be named in its first row alone.
    if (key.size() > header_.keys.size()) key_ = key;
    const auto [named, is_new] =
        quantities_.try_emplace(grid_.at(row, header_.name), firsts_.size());
    if (is_new) firsts_.push_back(row);
    const std::size_t quantity = named->second;
    Repeats& repeats = by_key_[key_];
    repeats.counts.resize(std::max(repeats.counts.size(), quantity + 1));
    const std::size_t repeat = repeats.counts[quantity]++;
    if (repeat == repeats.samples.size()) {
      repeats.samples.push_back(samples_.size());
      samples_.push_back(
          {row, repeat == 0 ? row : samples_[repeats.samples.front()].named_in, heat_, {}});
    }
    require_cells(samples_.size() * firsts_.size(), source);
    if (firsts_.size() + header_.keys.size() >= max_columns) {
      throw InputError(fmt::format("{}, line {}: more than the limit of {} names; remove some",
                                   source, grid_.rows[row].line, max_columns));
    }
    std::vector<std::size_t>& rows = samples_[repeats.samples[repeat]].rows;
    rows.resize(std::max(rows.size(), quantity + 1), none);
    rows[quantity] = row;
  }

  Grid finish() && {
    wide_.separator = grid_.separator;
    put_keys(header_.row, header_.row, "heat");
    for (const std::size_t row : firsts_) {
      const std::string_view name = grid_.at(row, header_.name);
      const bool takes_unit = !unit(row).empty();
      put(takes_unit ? fmt::format("{} ({})", name, unit(row)) : std::string(name));
    }
    std::ranges::stable_sort(samples_, {}, &Sample::named_in);  // burns follow each other
    for (Sample& sample : samples_) {
      put_keys(sample.first, sample.named_in, sample.heat);
      sample.rows.resize(firsts_.size(), none);
      for (std::size_t i = 0; i < firsts_.size(); ++i) put_value(sample.rows[i], unit(firsts_[i]));
    }
    return std::move(wide_);
  }

 private:
  struct Sample {
    std::size_t first;
    std::size_t named_in;
    std::string_view heat;          ///< from a title
    std::vector<std::size_t> rows;  ///< by quantity
  };
  struct Repeats {
    std::vector<std::size_t> samples;
    std::vector<std::size_t> counts;  ///< by quantity
  };

  [[nodiscard]] std::string_view unit(std::size_t row) const {
    if (const std::string_view own = grid_.at(row, header_.unit); !is_blank(own)) return own;
    std::string_view shared = split_unit(grid_.at(header_.row, header_.value)).second;
    if (shared.size() > 2 && shared.front() != '%') shared = shared.substr(1, shared.size() - 2);
    return shared;
  }

  void put_keys(std::size_t row, std::size_t named_in, std::string_view heat) {
    begin_row(wide_, grid_.rows[row].line);
    if (!heat_.empty()) put(heat);
    for (const std::size_t column : header_.keys) {
      put(grid_.at(named_in, column), grid_.is_stored_number(named_in, column));
    }
  }

  void put_value(std::size_t row, std::string_view column_unit) {
    if (row == none) return put("");
    std::string value(grid_.at(row, header_.value));
    for (std::size_t i = 0; i < grid_.width(row); ++i) {
      const std::string_view sign = grid_.at(row, i);
      if ((sign == "<" || sign == ">") && !value.starts_with(sign)) value.insert(0, sign);
    }
    const bool has_own_unit = unit(row) != column_unit && !value.empty() && is_digit(value.back());
    put(has_own_unit ? fmt::format("{} {}", value, unit(row)) : value,
        grid_.is_stored_number(row, header_.value));
  }

  void put(std::string_view cell, bool is_stored_number = false) {
    append_cell(wide_, cell);
    if (!grid_.stored_numbers.empty()) wide_.stored_numbers.push_back(is_stored_number);
  }

  const Grid& grid_;
  LongHeader header_;
  std::string key_;
  std::string_view heat_;
  std::unordered_map<std::string_view, std::size_t> quantities_;
  std::vector<std::size_t> firsts_;  ///< each quantity's first row
  std::unordered_map<std::string, Repeats> by_key_;
  std::vector<Sample> samples_;
  Grid wide_;
};

/// A certificate may go on with its tests, under a header such as Property, Min, Max, Result.
bool is_further_header(const Grid& grid, std::size_t row, const LongHeader& header,
                       const std::string& source) {
  const auto heads_values = [](std::string_view cell) {
    return is_one_of(Words::value_headers, split_unit(cell).first);
  };
  const std::string_view name = grid.at(row, header.name);
  const bool is_header = header.keys.empty() ? is_one_of(Words::corner_headers, name) &&
                                                   count_cells(grid, row, heads_values) > 0
                                             : name == grid.at(header.row, header.name);
  if (is_header &&
      lower_case(grid.at(row, header.value)) != lower_case(grid.at(header.row, header.value))) {
    throw InputError(fmt::format(
        "{}, line {}: a second table begins, with other headers than on line {}; give both the "
        "same columns in the same order",
        source, grid.rows[row].line, grid.rows[header.row].line));
  }
  return is_header;
}

void note_unused(const Grid& grid, const LongHeader& header, Records& records) {
  std::vector<std::string> unused;
  for (std::size_t i = 0; i < filled_width(grid, header.row); ++i) {
    if (i != header.name && i != header.value && i != header.unit &&
        std::ranges::count(header.keys, i) == 0) {
      unused.emplace_back(grid.at(header.row, i));
    }
  }
  records.notes.push_back(fmt::format(
      "each row of the file is read as one value, and a sample is known by its first line{}{}",
      unused.empty() ? "" : "; columns left out: ", listed(unused)));
}

}  // namespace

std::optional<Grid> widened(const Grid& grid, const ReadOptions& options, Records& records) {
  const std::optional<LongHeader> header = find_long_header(grid, options);
  if (!header) return std::nullopt;
  std::vector<std::size_t> others(header->row);
  std::iota(others.begin(), others.end(), std::size_t{0});
  Pivot pivot(grid, *header);
  for (const std::size_t title : others) pivot.take_heat(title);
  const std::size_t width = filled_width(grid, header->row);
  for (std::size_t row = header->row + 1; row < grid.rows.size(); ++row) {
    const std::string_view name = grid.at(row, header->name);
    const bool is_remark =
        header->keys.empty() && filled_width(grid, row) == 1 && !is_quantity(name);
    if (is_further_header(grid, row, *header, records.source) || pivot.take_heat(row) ||
        is_remark || (name.empty() && grid.at(row, header->value).empty())) {
      others.push_back(row);
    } else if (grid.width(row) < width || filled_width(grid, row) > width) {
      throw InputError(
          fmt::format("{}, line {}: {} fields where the header has {}; give every "
                      "field, even an empty one, and remove any stray separator",
                      records.source, grid.rows[row].line, grid.width(row), width));
    } else {
      pivot.add(row, records.source);
    }
  }
  note_left_out(grid, others, "a title or a remark", records);
  note_unused(grid, *header, records);
  return std::move(pivot).finish();
}

}  // namespace remelt::io
