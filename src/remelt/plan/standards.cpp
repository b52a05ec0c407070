#include "remelt/plan/standards.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <map>

#include "remelt/core/embedded.hpp"
#include "remelt/core/error.hpp"
#include "remelt/io/records.hpp"
#include "remelt/io/text.hpp"
#include "remelt/plan/standards_sheet.hpp"
#include "remelt/plan/temper_bands.hpp"

namespace remelt::plan {
namespace {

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
    if (alloy == nullptr) alloy = tables_->alloy_named(first.alloy);
    std::optional<Specification> strictest = strictest_fitting(temper->second, request);
    if (!strictest) {
      throw InputError(fmt::format(
          "{} has no minima for this wall, edition and form: choose among these, or give the alloy "
          "alone and your own minima. {}",
          name_of(first), listed(temper->second)));
    }
    spec = std::move(*strictest);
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
    if (auto spec = strictest_fitting(*all, request)) specs.push_back(std::move(*spec));
  }
  return specs;
}

std::size_t Standards::band_of(double wall_mm) const {
  const auto [first, last] = std::ranges::equal_range(tables_->edges, wall_mm);
  return static_cast<std::size_t>((first - tables_->edges.begin()) +
                                  (last - tables_->edges.begin()));
}

}  // namespace remelt::plan
