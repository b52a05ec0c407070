#include "remelt/plan/standards.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <functional>
#include <map>
#include <set>

#include "remelt/core/embedded.hpp"
#include "remelt/core/error.hpp"
#include "remelt/io/records.hpp"
#include "remelt/io/text.hpp"
#include "remelt/io/vocabulary.hpp"
#include "remelt/plan/standards_sheet.hpp"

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

/// "EN 755-2:2008, profile up to 3 mm: 160/215 MPa; ...".
std::string listed(const Bands& bands) {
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
                                     choices_left(bands, request), listed(bands)));
  }
}

void take_own_minima(Specification& spec, const SpecRequest& request) {
  constexpr double most = 1000;  // no aluminium alloy is as strong [MPa]
  const std::array own{std::pair("Rp0.2", request.min_rp02), std::pair("Rm", request.min_rm)};
  std::vector<std::string> texts;
  for (std::size_t i = 0; i < own.size(); ++i) {
    const auto& [name, min] = own[i];
    if (!min) continue;
    if (!has_value(*min) || *min < 0 || *min > most) {
      throw InputError(fmt::format("the minimum of {} is {}: give 0 to {} MPa", name, *min, most));
    }
    if (*min > spec.strength.max[i]) {
      throw InputError(fmt::format("{} allows {} of at most {:.4g} MPa: lower your minimum",
                                   spec.name, name, spec.strength.max[i]));
    }
    spec.strength.min[i] = *min;
    texts.push_back(fmt::format("{} {:g} MPa", name, *min));
  }
  if (texts.empty()) return;
  const std::string text = fmt::format("at least {}", fmt::join(texts, " and "));
  if (!spec.strength.standard.empty()) spec.strength.standard += ", but " + text;
  if (spec.name.empty()) spec.name = text;
}

std::string name_of(const TemperBand& band) {
  return band.temper.empty() ? band.alloy : fmt::format("{}-{}", band.alloy, band.temper);
}

Bands pointers_to(const std::vector<TemperBand>& bands) {
  Bands pointers;
  for (const TemperBand& band : bands) pointers.push_back(&band);
  return pointers;
}

}  // namespace

struct Standards::Tables {
  std::vector<Alloy> alloys;
  std::map<std::string, std::size_t> alloy_by_key;
  std::map<std::string, std::vector<TemperBand>> tempers;  ///< by key
  std::vector<double> edges;                               ///< of all bands, in order [mm]

  void read(const io::Grid& grid, const std::string& source, bool built_in) {
    StandardsSheet sheet(grid, source);
    // A sheet may hold both kinds, and neither kind is to list the other's columns as unused.
    std::vector<Alloy> unneeded;
    const bool has_limits = read_limits(sheet, unneeded);
    std::vector<TemperBand> bands = read_minima(sheet);
    if (!has_limits && bands.empty()) {
      throw InputError(source +
                       ": no limits and no minima; head the columns like Si, Fe, Mg, or element, "
                       "min, max, or temper, Rp02_min, Rm_min");
    }
    read_limits(sheet, alloys);
    for (std::size_t i = 0; i < alloys.size(); ++i)
      alloy_by_key[designation_key(alloys[i].name)] = i;
    for (const TemperBand& band : bands) tempers.erase(band.key);
    for (TemperBand& band : bands) {
      band.built_in = built_in;
      for (const double edge : {band.from, band.over, band.up_to}) {
        if (has_value(edge)) edges.push_back(edge);
      }
      tempers[band.key].push_back(std::move(band));
    }
    std::ranges::sort(edges);
  }

  [[nodiscard]] const Alloy* alloy_named(std::string_view name) const {
    const auto found = alloy_by_key.find(designation_key(name));
    return found == alloy_by_key.end() ? nullptr : &alloys[found->second];
  }

  [[nodiscard]] std::vector<const std::vector<TemperBand>*> tempers_of(const Alloy& alloy) const {
    const std::string key = designation_key(alloy.name);
    std::vector<const std::vector<TemperBand>*> found;
    for (auto at = tempers.lower_bound(key); at != tempers.end() && at->first.starts_with(key);
         ++at) {
      const bool has_own_limits = alloy_by_key.contains(at->first);
      if ((has_own_limits ? at->first : designation_key(at->second.front().alloy)) == key) {
        found.push_back(&at->second);
      }
    }
    return found;
  }

  [[noreturn]] void refuse_name(const std::string& name) const {
    constexpr std::size_t most_listed = 30;
    const std::string key = designation_key(name);
    std::vector<std::string> near;
    std::vector<std::string> all;
    for (const Alloy& alloy : alloys) {
      if (all.size() < most_listed) all.push_back(alloy.name);
      if (!key.starts_with(designation_key(alloy.name))) continue;
      near.push_back(alloy.name);
      for (const auto* bands : tempers_of(alloy)) near.push_back(name_of(bands->front()));
    }
    throw InputError(
        fmt::format("the spec {} is not known: give one of {}, or your own with --standards",
                    io::cite(name), fmt::join(near.empty() ? all : near, ", ")));
  }
};

Standards::Standards() {
  static const std::shared_ptr<const Tables> built_in = [] {
    auto tables = std::make_shared<Tables>();
    for (const char* file : {"data/alloy_limits.csv", "data/temper_minima.csv"}) {
      tables->read(io::parse_grid(std::string(embedded_file(file)), file), file, true);
    }
    return tables;
  }();
  tables_ = built_in;
}

void Standards::override_with(const io::Grid& grid, const std::string& source) {
  auto tables = std::make_shared<Tables>(*tables_);
  tables->read(grid, source, false);
  tables_ = std::move(tables);
}

Specification Standards::find(const SpecRequest& request) const {
  if (request.wall_mm && (*request.wall_mm <= 0 || !std::isfinite(*request.wall_mm))) {
    throw InputError(fmt::format("the wall is {} mm: give a thickness above 0", *request.wall_mm));
  }
  Specification spec;
  const Alloy* alloy = tables_->alloy_named(request.name);
  const auto temper = tables_->tempers.find(designation_key(request.name));
  if (temper != tables_->tempers.end()) {
    const TemperBand& first = temper->second.front();
    spec.name = name_of(first);
    spec.temper = first.temper;
    if (alloy == nullptr) alloy = tables_->alloy_named(first.alloy);
    const Bands all = pointers_to(temper->second);
    const Bands bands = fitting(all, request);
    if (bands.empty()) {
      throw InputError(fmt::format(
          "{} has no minima for this wall, edition and form: choose among these, or give the alloy "
          "alone and your own minima. {}",
          spec.name, listed(all)));
    }
    take_strictest(spec, bands, request);
    if (alloy == nullptr) {
      spec.notes.push_back(fmt::format(
          "There are no limits for {}, so its chemistry is not judged: give them with --standards.",
          first.alloy));
    }
  } else if (alloy != nullptr) {
    spec.name = alloy->name;
  } else if (!request.name.empty()) {
    tables_->refuse_name(request.name);
  }
  if (alloy != nullptr) {
    spec.alloy = *alloy;
    spec.notes.insert(spec.notes.end(), alloy->notes.begin(), alloy->notes.end());
  }
  take_own_minima(spec, request);
  return spec;
}

const std::vector<Alloy>& Standards::alloys() const { return tables_->alloys; }

std::vector<Specification> Standards::tempers_of(const Alloy& alloy,
                                                 const SpecRequest& request) const {
  std::vector<Specification> specs;
  for (const auto* all : tables_->tempers_of(alloy)) {
    const Bands bands = fitting(pointers_to(*all), request);
    if (bands.empty()) continue;
    specs.push_back({.name = name_of(all->front()), .temper = all->front().temper});
    take_strictest(specs.back(), bands, request);
  }
  return specs;
}

std::size_t Standards::band_of(double wall_mm) const {
  const auto [first, last] = std::ranges::equal_range(tables_->edges, wall_mm);
  return static_cast<std::size_t>((first - tables_->edges.begin()) +
                                  (last - tables_->edges.begin()));
}

}  // namespace remelt::plan
