#include <fmt/format.h>

#include <filesystem>

#include "remelt/commands/execute.hpp"
#include "remelt/commands/frame.hpp"
#include "remelt/commands/tables.hpp"
#include "remelt/core/error.hpp"
#include "remelt/io/vocabulary.hpp"
#include "remelt/jobs/cast_folder.hpp"
#include "remelt/jobs/sdas_field.hpp"
#include "remelt/jobs/sdas_field_input.hpp"
#include "remelt/jobs/sdas_pictures.hpp"
#include "remelt/jobs/sdas_table.hpp"
#include "remelt/model/sdas_model_file.hpp"

namespace remelt::commands {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view cast_field = "casting.vtu";

model::SdasModel model_of(const Arguments& arguments) {
  model::SdasModel model;
  if (!arguments.model.empty()) {
    model = model::parse_sdas_model(arguments.inputs.read(arguments.model), arguments.model);
  }
  if (arguments.law.empty()) return model;
  const cast::SdasLaw law = cast::sdas_law_named(arguments.law);
  if (!arguments.model.empty() && law != model.law) {
    throw InputError(fmt::format("{} corrects the law {}, not {}: leave out --law", arguments.model,
                                 name_of(model.law), arguments.law));
  }
  model.law = law;
  return model;
}

/// The options that describe FILE, and those that describe its melts.
struct Reading {
  io::ReadOptions file;
  io::ReadOptions melts;
};

Reading reading_of(const Arguments& arguments) {
  const io::ReadOptions given = read_options(arguments);
  const auto describes_melt = [](const std::string& name) {
    const io::KnownColumn* column = io::meaning_of(name).column;
    return column != nullptr && (column->is_element || column->name == "heat");
  };
  Reading reading{.file = {.sheet = given.sheet, .every_row = arguments.every_row}};
  for (const auto& map : given.renamed) {
    const bool of_melts = !arguments.melts.empty() && describes_melt(map.second);
    (of_melts ? reading.melts : reading.file).renamed.push_back(map);
  }
  for (const auto& set : given.constants) {
    (describes_melt(set.first) ? reading.melts : reading.file).constants.push_back(set);
  }
  return reading;
}

io::Records melts_of(const Arguments& arguments, const Reading& reading,
                     const io::MeshField* field = nullptr) {
  if (arguments.melts.empty()) return jobs::implied_melt(field, reading.melts);
  return jobs::read_melts(as_file(arguments.inputs.read(arguments.melts), arguments.melts),
                          source_name(arguments.melts), reading.melts);
}

void refuse_if(bool given, std::string_view option, std::string_view use) {
  if (given) throw InputError(fmt::format("{} is for {}: leave it out here", option, use));
}

Outcome correct_field(io::MeshField field, const Arguments& arguments, const Reading& reading,
                      const model::SdasModel& model, const Control& control) {
  refuse_if(!arguments.probe.empty(), "--probe", "a cooling curve");
  refuse_if(!reading.file.constants.empty(), "--set of anything but an element", "a table");
  const io::Records melts = melts_of(arguments, reading, &field);
  const std::size_t count = melts.table.rows();
  jobs::SdasFieldOptions options{{arguments.array, reading.file.renamed}, arguments.limit};
  const fs::path output = arguments.output;
  const std::optional<io::FieldFormat> named = io::field_format_of(output);
  std::optional<jobs::ResultFolder> beside;
  if (arguments.folder != nullptr) {
    const std::string extension = field.lattice ? "vti" : field.count(true) > 0 ? "vtu" : "csv";
    options.format = io::field_format_of("sdas." + extension).value_or(options.format);
    options.store = [&, extension](std::size_t row, const auto& write) {
      std::string name = fmt::format("sdas_{:03}.{}", row + 1, extension);
      if (!output.empty()) check_file(output / name, arguments);  // else the front owns the folder
      arguments.folder->add(name, write);
      return name;
    };
  } else if (named && count == 1) {
    options.format = *named;
    beside.emplace(fs::absolute(output).parent_path());
    options.store = [&](std::size_t, const auto& write) {
      beside->add(output.filename(), write);
      return arguments.output;
    };
  } else if (named && named != io::FieldFormat::csv) {
    throw InputError(fmt::format("-o {} holds one melt, but there are {}: name a folder",
                                 output.string(), count));
  }
  Outcome outcome;
  if (arguments.pictures) options.pictures = &outcome.pictures;
  outcome.result = jobs::sdas_of_field(std::move(field), melts, model, options, control);
  if (beside) {
    control.report("Writing the fields", 1);
    beside->commit();
    outcome.wrote_output = true;
  } else if (named && !options.store) {
    outcome.result.notes.emplace_back("-o gets the summary; a folder would get each melt's field.");
  }
  return outcome;
}

Outcome spacings_of(const Arguments& given, const Control& control) {
  Arguments arguments = given;
  std::error_code missing;
  if (arguments.inputs.is_path(arguments.input) && fs::is_directory(arguments.input, missing)) {
    arguments.input = given.input / fs::path(cast_field);
  }
  if (arguments.folder != nullptr && fs::exists(arguments.folder->path() / cast_field, missing)) {
    throw InputError(fmt::format("-o {} would overwrite the tables of a cast: name another folder",
                                 arguments.output));
  }
  if (!arguments.output.empty() && arguments.output != "-" && arguments.folder == nullptr) {
    check_file(arguments.output, arguments);
  }
  const model::SdasModel model = model_of(arguments);
  const Reading reading = reading_of(arguments);
  const std::string source = source_name(arguments.input);
  std::string bytes = arguments.inputs.read(arguments.input);
  const std::size_t height = frame_height(bytes);
  auto file =
      jobs::read_sdas_input(as_file(std::move(bytes), source), source, reading.file, reading.melts);
  if (auto* field = std::get_if<io::MeshField>(&file)) {
    return correct_field(std::move(*field), arguments, reading, model, control);
  }
  refuse_if(!arguments.array.empty(), "--array", "a field");
  refuse_if(arguments.limit.has_value(), "--limit", "a field");
  auto& table = std::get<io::Records>(file);
  if (jobs::is_cooling_curve(table)) {
    Outcome outcome;
    outcome.result =
        jobs::sdas_of_curve(table, arguments.probe, melts_of(arguments, reading), model, control,
                            arguments.pictures ? &outcome.pictures : nullptr);
    return outcome;
  }
  refuse_if(!arguments.probe.empty(), "--probe", "a cooling curve");
  if (height > 0) restore_rows(table, height);
  if (jobs::has_elements(table)) {
    refuse_if(!arguments.melts.empty(), "--melts", "a file that holds no elements");
    return {jobs::sdas_of_table(table, model, control)};
  }
  const io::Records both =
      jobs::sections_with_melts(table, melts_of(arguments, reading), !arguments.melts.empty());
  return {jobs::sdas_of_table(both, model, control)};
}

Outcome sdas(const Arguments& arguments, const Control& control) {
  Outcome outcome = spacings_of(arguments, control);
  if (arguments.pictures) outcome.pictures.push_back(jobs::spacings_picture(outcome.result.rows));
  return outcome;
}

}  // namespace

std::vector<Command> sdas_commands() {
  return {
      {.name = "sdas",
       .summary = "Dendrite arm spacing for each melt, from a table, a cooling curve or a field",
       .example = "remelt sdas steps/ --melts examples/melts.csv --limit 25",
       .options = table_options(
           {"FILE", "FILE",
            "A table, a cooling curve, a field (CSV points, .vtu, .vti) or a folder from cast",
            &Arguments::input, true},
           {{"--law", "NAME", "growth-restriction (the default), coarsening or paper",
             &Arguments::law},
            {"--model", "FILE", "A model from `remelt train` or `remelt study sdas`",
             &Arguments::model},
            {"--melts", "MELTS", "A table of melts, if FILE holds none", &Arguments::melts},
            {"--limit", "UM", "Give the share of a field above this SDAS", &Arguments::limit},
            {"--array", "NAME", "The field's freezing time or cooling rate", &Arguments::array},
            {"--probe", "NAME", "The curve's channel, if it has several", &Arguments::probe}}),
       .run = sdas,
       .fills_folder = true,
       .writes_field = true}};
}

}  // namespace remelt::commands
