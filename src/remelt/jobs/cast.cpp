#include "remelt/jobs/cast.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>

#include "remelt/cast/grid_layout.hpp"
#include "remelt/cast/voxelise.hpp"
#include "remelt/core/embedded.hpp"
#include "remelt/core/error.hpp"
#include "remelt/io/text.hpp"
#include "remelt/jobs/cast_fields.hpp"
#include "remelt/jobs/cast_frames.hpp"
#include "remelt/jobs/cast_pictures.hpp"
#include "remelt/jobs/cast_tables.hpp"
#include "remelt/model/cast_case_doubt.hpp"
#include "remelt/model/interface_fit.hpp"

namespace remelt::jobs {
namespace {

struct Measurement {
  std::size_t probe;
  model::CoolingCurve curve;
};

std::optional<Measurement> measurement_of(const model::CastCase& given,
                                          const CastOptions& options) {
  if (!options.curve) {
    if (options.probe.empty()) return {};
    throw InputError("--probe says where a curve was measured: give the curve with --fit-h");
  }
  const std::vector<std::string>& names = given.probe_names;
  if (names.empty()) {
    throw InputError(given.source + ": --fit-h needs a [[probe]] where the thermocouple was");
  }
  const auto name = options.probe.empty() && names.size() == 1
                        ? names.begin()
                        : std::ranges::find(names, options.probe);
  if (name == names.end()) {
    throw InputError(fmt::format("{}: say where the thermocouple was, with --probe and one of {}",
                                 given.source,
                                 io::printable(fmt::to_string(fmt::join(names, ", ")))));
  }
  Measurement measured{static_cast<std::size_t>(name - names.begin()),
                       model::read_cooling_curve(*options.curve, *name)};
  model::require_fittable(measured.curve, given.path());
  return measured;
}

void check_frames(const model::CastCase& given, const CastOptions& options) {
  if (!options.frame_interval) return;
  if (options.folder == nullptr) throw InputError("--frames writes files: name a folder with -o");
  const double interval = *options.frame_interval;
  if (!std::isfinite(interval) || interval < 1e-3) {
    throw InputError("--frames takes the seconds between frames, 0.001 or more");
  }
  const double known = std::isfinite(given.end_time) ? given.end_time : given.casting.fill_time;
  if (known / interval >= max_frames) {
    throw InputError(fmt::format("--frames {:g} makes over {} frames in {:g} s: give more seconds",
                                 interval, max_frames, known));
  }
}

/// A chill or core that the metal does not touch is most often misplaced.
void note_idle_inserts(model::CastCase& given, const cast::Voxels& voxels) {
  std::vector<bool> touches(given.casting.bodies.size());
  for (const cast::Patch& patch : voxels.patches) {
    if (patch.bodies[0] == cast::casting_body) touches[patch.bodies[1]] = true;
  }
  for (std::size_t i = 0; i < given.insert_places.size(); ++i) {
    const auto body = static_cast<cast::BodyIndex>(cast::casting_body + 1 + i);
    if (touches[body]) continue;
    given.notes.push_back(fmt::format(
        "{}: this chill or core {}: check its place and size.", given.insert_places[i],
        cast::volume_on_grid(voxels, body) > 0
            ? "does not touch the metal"
            : "has no effect, as it is too small or the part or another body takes its space"));
  }
}

/// As the case file takes it.
std::string coefficient_text(const PiecewiseLinear& h) {
  if (h.points.size() == 1) return fmt::format("{:.0f}", h.points.front().y);
  std::vector<std::string> pairs;
  pairs.reserve(h.points.size());
  for (const auto& [temperature, value] : h.points) {
    pairs.push_back(fmt::format("[{:g}, {:.0f}]", to_celsius(temperature), value));
  }
  return fmt::format("[{}]", fmt::join(pairs, ", "));
}

/// Gives the case the fitted h, and returns the report of the fit.
Section fit_case(model::CastCase& given, const cast::Voxels& voxels, const Measurement& measured,
                 const Control& control) {
  const model::InterfaceFit fit = model::fit_interface(voxels, given.casting, measured.probe,
                                                       measured.curve, given.step_share, control);
  given.casting = model::with_scaled_interface(given.casting, fit.scale);
  // The fit has made up for whatever was assumed of the mould.
  std::erase_if(given.guesses, [](const auto& guess) { return guess.body == cast::mould_body; });
  const PiecewiseLinear& h = given.casting.bodies[cast::mould_body].interface_coefficient;
  given.notes.insert(given.notes.end(), measured.curve.notes.begin(), measured.curve.notes.end());
  given.notes.push_back(fmt::format(
      "Fitted: the mould's h times {:.3g} matches {} to {:.1f} K (root mean square). An error of "
      "5 % in the freezing time would change h by {:.0f} %. To keep it, write under [mould]: "
      "h_W_m2K = {}",
      fit.scale, measured.curve.source, fit.misfit, 100 * (fit.leeway - 1), coefficient_text(h)));
  const Digits digits = Digits::significant(4);
  return {"fit", "The interface coefficient, fitted (its highest value)",
          TableBuilder()
              .text("probe", given.probe_names[measured.probe])
              .text("channel", measured.curve.channel)
              .number("scale", fit.scale, digits)
              .number("h_W_m2K", h.highest(), Digits::decimals(0))
              .number("h_low", h.highest() / fit.leeway, Digits::decimals(0))
              .number("h_high", h.highest() * fit.leeway, Digits::decimals(0))
              .number("misfit_K", fit.misfit, Digits::decimals(2))
              .number("clock_offset_s", fit.clock_offset, Digits::decimals(2))
              .number("solves", static_cast<double>(fit.solves))
              .finish()};
}

}  // namespace

model::CastCase example_case(const std::string& name) {
  const std::string path = "examples/" + name + ".toml";
  return model::parse_cast_case(embedded_file(path), path);
}

cast::Voxels voxelise_case(const model::CastCase& given, const Control& control) {
  return cast::voxelise(given.solids, cast::lay_grid(given.solids, given.cell, given.wall),
                        control);
}

Result cast_part(model::CastCase given, const CastOptions& options, const Control& control) {
  check_frames(given, options);
  const std::optional<Measurement> measured = measurement_of(given, options);
  cast::Voxels voxels = voxelise_case(given, control);
  const double volume = cast::volume_on_grid(voxels);
  if (volume <= 0) {
    throw InputError(fmt::format("{}: cells of {:g} mm hold none of the part: lower cell_mm",
                                 given.source, 1e3 * given.cell));
  }
  note_idle_inserts(given, voxels);
  std::optional<Section> fit;
  if (measured) fit = fit_case(given, voxels, *measured, control);

  const cast::Grid grid = voxels.grid;
  std::optional<FrameSeries> frames;
  if (options.folder != nullptr) frames.emplace(grid, *options.folder);
  cast::SolveOptions solve{.step_share = given.step_share, .end_time = given.end_time};
  if (std::isfinite(given.end_time)) solve.least_time = given.end_time;
  if (options.frame_interval) {
    solve.frame_interval = *options.frame_interval;
    solve.on_frame = [&](const cast::Frame& frame) { frames->add(frame); };
  }
  const cast::Solidification solved = cast::solidify(voxels, given.casting, solve, control);
  voxels = {};
  given.doubt = model::doubt_from_guesses(given, solved.cells);

  const model::LastPlaces places = model::last_places(grid, solved.cells);
  const SolvedCase run{given, grid, volume, solved, places};
  Result result = cast_result(run);
  if (options.pictures != nullptr) {
    control.report("Drawing", 0);
    *options.pictures = cast_pictures(run);
    if (measured && fit) {
      const double pour = fit->table.numbers("clock_offset_s")->values.front();
      options.pictures->push_back(measured_picture(measured->curve, pour));
    }
  }
  if (fit) result.sections.insert(result.sections.begin(), std::move(*fit));
  if (frames) {
    frames->finish(result.notes);
    control.report("Writing", 0);
    options.folder->add("casting.vtu", [&](const io::ByteSink& sink) {
      io::write_vtu(result_mesh(given, grid, solved.cells, places), sink);
    });
  }
  return result;
}

}  // namespace remelt::jobs
