#include "remelt/model/cast_case.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "remelt/cast/grid_layout.hpp"
#include "remelt/core/error.hpp"
#include "remelt/io/text.hpp"
#include "remelt/model/cast_case_bodies.hpp"
#include "remelt/model/cast_case_shape.hpp"
#include "remelt/model/materials.hpp"

namespace remelt::model {
namespace {

constexpr std::size_t max_parts = 1'000;
constexpr std::size_t max_inserts = 100;  ///< chills, and as many cores
constexpr std::size_t max_probes = 1'000;

std::vector<CaseTable> at_most(const CaseTable& file, std::string_view key, std::size_t most) {
  std::vector<CaseTable> tables = file.tables(key);
  if (tables.size() > most) {
    tables[most].refuse({}, fmt::format("a case holds at most {} of [[{}]]", most, key));
  }
  return tables;
}

class CaseReader {
 public:
  CaseReader(std::string_view bytes, const std::string& source, const FileSource& files)
      : file_(CaseTable::parse(bytes, source)), files_(files), given_{.source = source} {}

  CastCase read() && {
    file_.allow({"cell_mm", "end_s", "step_share", "melt", "mould", "surroundings", "part", "chill",
                 "core", "probe"});
    const cast::Body melt = read_melt(file_.table("melt"), given_, assumed_);
    const CaseTable mould = file_.table("mould");
    std::vector<std::string_view> keys = body_keys();
    keys.emplace_back("wall_mm");
    mould.allow(keys);
    given_.casting.bodies = {read_body(mould, "H13", 250, assumed_), melt};
    given_.guesses = guesses_about(mould, given_.casting.bodies[0], cast::mould_body, "sand");
    given_.wall = assumed_.number(mould, "wall_mm", {0, 5000, "mm", ""}, 30) / 1e3;
    read_surroundings(file_.table("surroundings"));
    if (file_.has("end_s")) given_.end_time = file_.number("end_s", {1e-6, 24 * hour, "s", ""});
    if (file_.has("step_share")) given_.step_share = file_.number("step_share", {0, 0.05, "", ""});
    read_solids();
    read_probes();
    read_cell();
    assumed_.append_to(given_.notes);
    if (!question_.empty()) given_.notes.insert(given_.notes.begin(), question_);
    return std::move(given_);
  }

 private:
  /// A wrong unit is the likely cause of a refusal that has to do with size.
  [[noreturn]] void refuse_size(const CaseTable& table, std::string_view key,
                                const std::string& problem) const {
    table.refuse(key, question_.empty() ? problem : problem + ". " + question_);
  }

  void read_surroundings(const CaseTable& table) {
    table.allow({"ambient_C", "h_W_m2K"});
    cast::Casting& casting = given_.casting;
    casting.ambient_temperature =
        to_kelvin(assumed_.number(table, "ambient_C", {-200, 1000, "C", ""}, room_celsius));
    if (table.has("h_W_m2K")) {
      casting.ambient_coefficient = table.curve("h_W_m2K", coefficient_limits);
    } else {
      casting.ambient_coefficient = still_air_coefficient();
      assumed_.add(table, "h_W_m2K", "that of still air");
    }
  }

  cast::Solid read_insert(const CaseTable& table, std::string_view typical_material,
                          std::string_view other_material = {}) {
    cast::Solid solid{read_shape(table, body_keys(), files_),
                      static_cast<cast::BodyIndex>(given_.casting.bodies.size())};
    given_.casting.bodies.push_back(read_body(table, typical_material, room_celsius, assumed_));
    std::ranges::move(
        guesses_about(table, given_.casting.bodies.back(), solid.body, other_material),
        std::back_inserter(given_.guesses));
    given_.insert_places.push_back(table.place());
    return solid;
  }

  [[nodiscard]] cast::Survey surveyed() const {
    try {
      return cast::survey(given_.solids);
    } catch (const InputError& error) {
      file_.refuse("part", error.what());
    }
  }

  /// A later solid takes the space. A chill must yield to the metal, so it goes first, unless a cut
  /// could then erase it and it does not touch the metal anyway.
  void add_chill(const CaseTable& table, bool has_cuts) {
    std::vector<cast::Solid>& solids = given_.solids;
    const double metal = has_cuts ? surveyed().volume : 0;
    solids.push_back(read_insert(table, "copper", "grey iron"));
    if (has_cuts && surveyed().volume > (1 - 1e-4) * metal) return;
    std::rotate(solids.begin(), std::prev(solids.end()), solids.end());
    if (!has_cuts) return;
    given_.notes.push_back(table.place() +
                           ": this chill overlaps the part, so the part's cuts take from it too.");
  }

  void read_solids() {
    const std::vector<CaseTable> parts = at_most(file_, "part", max_parts);
    if (parts.empty()) {
      file_.refuse("part", "nothing to cast: add a [[part]] with an stl, box, cylinder or sphere");
    }
    bool has_cuts = false;
    for (const CaseTable& part : parts) {
      cast::Shape shape = read_shape(part, {"cut"}, files_);
      const bool cut = part.has("cut") && part.flag("cut");
      given_.solids.push_back({std::move(shape), cut ? cast::mould_body : cast::casting_body});
      has_cuts |= cut;
    }
    for (const CaseTable& chill : at_most(file_, "chill", max_inserts)) add_chill(chill, has_cuts);
    for (const CaseTable& core : at_most(file_, "core", max_inserts)) {
      given_.solids.push_back(read_insert(core, "sand"));
    }
    if (given_.casting.bodies.size() > 2) {
      given_.notes.push_back(
          fmt::format("Between the mould, chills and cores, h is taken as {:g} W/m2/K.",
                      given_.casting.seat_coefficient));
    }
    given_.survey = surveyed();
    question_size();
  }

  void question_size() {
    constexpr double smallest = 0.015;
    constexpr double largest = 2.5;
    const auto& [low, high] = given_.survey.bounds;
    const double length = std::max({high[0] - low[0], high[1] - low[1], high[2] - low[2]});
    if (smallest <= length && length <= largest) return;
    question_ = fmt::format(
        "The part is {:.4g} mm long. Is the unit right? {}", 1e3 * length,
        length < smallest
            ? fmt::format("Read as inches, not mm, it would be {:.4g} mm.", 25.4e3 * length)
            : "Few castings are that large.");
  }

  void read_probes() {
    for (const CaseTable& probe : at_most(file_, "probe", max_probes)) {
      probe.allow({"name", "at_mm"});
      std::vector<std::string>& names = given_.probe_names;
      const std::string name =
          probe.has("name") ? probe.text("name") : fmt::format("probe {}", names.size() + 1);
      if (std::ranges::find(names, name) != names.end()) {
        probe.refuse("name", fmt::format("two probes are named {}: rename one", io::cite(name)));
      }
      const cast::Vector point = probe.point("at_mm");
      if (!cast::in_casting(given_.solids, point)) {
        refuse_size(probe, "at_mm",
                    fmt::format("the probe {} is outside the metal: move it into the part, which "
                                "lies within {} to {} mm",
                                io::cite(name), in_mm(given_.survey.bounds.low),
                                in_mm(given_.survey.bounds.high)));
      }
      names.push_back(name);
      given_.casting.probes.push_back(point);
    }
  }

  void read_cell() {
    if (file_.has("cell_mm")) {
      given_.cell = file_.number("cell_mm", {1e-4, 1000, "mm", ""}) / 1e3;
      // A plate's thickness. Cells far beyond it hold only slivers of metal.
      const double thickness = 2 * given_.survey.volume / given_.survey.area;
      if (given_.cell > 6 * thickness) {
        refuse_size(file_, "cell_mm",
                    fmt::format("cells of {:g} mm are too coarse for this part: use cell_mm = "
                                "{:.2g} or less, or leave it out",
                                1e3 * given_.cell, 1e3 * thickness / 2));
      }
    } else {
      given_.cell = cast::choose_cell(given_.solids);
      assumed_.add(file_, "cell_mm", fmt::format("{:g}", 1e3 * given_.cell));
    }
    try {
      static_cast<void>(cast::lay_grid(given_.solids, given_.cell, given_.wall));
    } catch (const InputError& error) {
      refuse_size(file_, "cell_mm", error.what());
    }
  }

  CaseTable file_;
  const FileSource& files_;
  CastCase given_;
  Assumptions assumed_;
  std::string question_;  ///< about the part's size, if that is odd
};

}  // namespace

CastCase parse_cast_case(std::string_view bytes, const std::string& source,
                         const FileSource& files) {
  return CaseReader(bytes, source, files).read();
}

std::string in_mm(const cast::Vector& point) {
  const auto rounded = [&](std::size_t axis) {
    return (std::round(1e6 * point[axis]) / 1e3) + 0.0;
  };
  return fmt::format("[{:g}, {:g}, {:g}]", rounded(0), rounded(1), rounded(2));
}

}  // namespace remelt::model
