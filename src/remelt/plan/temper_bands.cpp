#include "remelt/plan/temper_bands.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <functional>
#include <set>

#include "remelt/io/text.hpp"
#include "remelt/io/vocabulary.hpp"

namespace remelt::plan {
namespace {

using Bands = std::vector<const TemperBand*>;

std::string describe(const TemperBand& band) {
  std::string text = band.standard;
  if (!band.form.empty()) text += ", " + band.form;
  if (has_value(band.from)) text += fmt::format(" from {:.4g} mm", band.from);
  if (has_value(band.over)) text += fmt::format(" over {:.4g} mm", band.over);
  if (has_value(band.up_to)) text += fmt::format(" up to {:.4g} mm", band.up_to);
  return text;
}

std::string list_of(const Bands& bands) {
  const auto figure = [](double value) {
    return has_value(value) ? fmt::format("{:.4g}", value) : "-";
  };
  std::vector<std::string> texts;
  for (const TemperBand* band : bands) {
    texts.push_back(fmt::format("{}: {}/{} MPa", describe(*band), figure(band->strength.min[0]),
                                figure(band->strength.min[1])));
  }
  return fmt::to_string(fmt::join(texts, "; "));
}

bool holds_text(std::string_view text, std::string_view part) {
  return io::key_of(text).find(io::key_of(part)) != std::string::npos;
}

bool is_european(const TemperBand* band) { return band->standard.starts_with("EN "); }

Bands fitting(Bands bands, const SpecRequest& request) {
  const double wall = request.wall_mm.value_or(no_value);
  std::erase_if(bands, [&](const TemperBand* band) {
    return wall < band->from || wall <= band->over || wall > band->up_to ||
           !(band->form.empty() || holds_text(band->form, request.form));
  });
  const auto is_named = [&](const TemperBand* band) {
    return request.edition.empty() ? !band->built_in || is_european(band)
                                   : holds_text(band->standard, request.edition);
  };
  if (std::ranges::any_of(bands, is_named)) {
    std::erase_if(bands, std::not_fn(is_named));
  } else if (!request.edition.empty()) {
    // Figures with no year may be of any.
    const std::string_view year =
        std::string_view(request.edition).substr(request.edition.find(':') + 1);
    std::erase_if(bands, [&](const TemperBand* band) {
      return year.size() != 4 || !std::ranges::all_of(year, io::is_digit) ||
             band->standard.find(':') != std::string::npos ||
             (band->built_in && !is_european(band));
    });
  }
  return bands;
}

/// "; a wall or an edition would choose": only what tells these bands apart.
std::string choices_left(const Bands& bands, const SpecRequest& request) {
  const auto vary = [&](std::string TemperBand::* text) {
    return std::ranges::count(bands, bands.front()->*text, text) < std::ssize(bands);
  };
  std::vector<std::string_view> choices;
  if (!request.wall_mm) choices.emplace_back("a wall");
  if (vary(&TemperBand::standard)) choices.emplace_back("an edition");
  if (vary(&TemperBand::form)) choices.emplace_back("a form");
  return choices.empty() ? "" : fmt::format("; {} would choose", fmt::join(choices, " or "));
}

/// The tightest of each limit. Among equals, the later row names it.
void take_strictest(Specification& spec, const Bands& bands, const SpecRequest& request) {
  StrengthLimits& limits = spec.strength;
  std::set<const TemperBand*> governing;
  bool differ = false;
  for (std::size_t i = 0; i < limits.min.size(); ++i) {
    const TemperBand* highest = nullptr;
    for (const TemperBand* band : bands) {
      const double min = band->strength.min[i];
      differ |= min < limits.min[i] || min > limits.min[i];
      limits.min[i] = std::fmax(limits.min[i], min);
      limits.max[i] = std::fmin(limits.max[i], band->strength.max[i]);
      if (min == limits.min[i]) highest = band;
    }
    if (highest != nullptr) governing.insert(highest);
  }
  if (governing.empty()) governing.insert(bands.back());
  for (const TemperBand* band : governing) {
    limits.standard += (limits.standard.empty() ? "" : " and ") + describe(*band);
    spec.notes.insert(spec.notes.end(), band->notes.begin(), band->notes.end());
    if (!holds_text(band->standard, request.edition)) {
      spec.notes.push_back(fmt::format("The minima of {} name no edition, and may not be of {}.",
                                       spec.name, request.edition));
    }
  }
  if (differ) {
    spec.notes.push_back(fmt::format("{} takes the strictest of these{}. {}.", spec.name,
                                     choices_left(bands, request), list_of(bands)));
  }
}

Bands pointers_to(std::span<const TemperBand> bands) {
  Bands pointers;
  for (const TemperBand& band : bands) pointers.push_back(&band);
  return pointers;
}

}  // namespace

std::string name_of(const TemperBand& band) {
  return band.temper.empty() ? band.alloy : fmt::format("{}-{}", band.alloy, band.temper);
}

std::string listed(std::span<const TemperBand> bands) { return list_of(pointers_to(bands)); }

std::optional<Specification> strictest_fitting(std::span<const TemperBand> bands,
                                               const SpecRequest& request) {
  const Bands left = fitting(pointers_to(bands), request);
  if (left.empty()) return std::nullopt;
  Specification spec{.name = name_of(bands.front()), .temper = bands.front().temper};
  take_strictest(spec, left, request);
  return spec;
}

}  // namespace remelt::plan
