#pragma once

#include <functional>
#include <limits>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "remelt/cast/shapes.hpp"
#include "remelt/cast/solidification.hpp"
#include "remelt/cast/survey.hpp"
#include "remelt/model/time_doubt.hpp"

namespace remelt::model {

/// What a body might really be, at one end of the 90 % range of a value that was assumed.
struct Guess {
  cast::BodyIndex body = 0;
  cast::Body other;
  double wall_factor = 1;
};

/// A case file as understood and checked, in SI units.
struct CastCase {
  std::string source;
  Composition melt;
  decltype(Melt::absent) absent;  ///< the elements that [melt] leaves out
  std::optional<MeltSdas> sdas;   ///< empty if the laws do not hold for the melt
  std::vector<cast::Solid> solids;
  cast::Survey survey;
  cast::Casting casting;
  std::vector<std::string> insert_places;  ///< in the file, of each chill and core
  std::vector<std::string> probe_names;    ///< of casting.probes
  double cell = 0;
  double wall = 0;  ///< of the mould, around the part's bounding box
  double step_share = cast::SolveOptions().step_share;
  double end_time = std::numeric_limits<double>::infinity();
  std::vector<Guess> guesses;
  TimeDoubt doubt;                 ///< from those, once the case is solved
  std::vector<std::string> notes;  ///< every value that was assumed

  [[nodiscard]] const cast::FreezingPath& path() const {
    return *casting.bodies[cast::casting_body].material.path;
  }
};

/// The bytes of a file that the case names. It may throw InputError.
using FileSource = std::function<std::string(const std::string& name)>;

/// Throws InputError, with the line, for whatever is unknown, missing or out of range.
[[nodiscard]] CastCase parse_cast_case(std::string_view bytes, const std::string& source,
                                       const FileSource& files = {});

/// "[1, 2.5, 30]", in mm.
[[nodiscard]] std::string in_mm(const cast::Vector& point);

}  // namespace remelt::model
