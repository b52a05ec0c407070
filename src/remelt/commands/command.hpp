#pragma once

#include <functional>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "remelt/commands/inputs.hpp"
#include "remelt/core/control.hpp"
#include "remelt/core/result.hpp"
#include "remelt/report/view.hpp"

namespace remelt::io {
class OutputFiles;
class OutputFolder;
}  // namespace remelt::io

/// The commands and their options, shared by the command line, the workbench and Python.
namespace remelt::commands {

/// Every command's arguments. Each command binds those that it takes.
struct Arguments {
  Inputs inputs;
  std::string input;
  std::vector<std::string> sets;
  std::vector<std::string> maps;
  std::string mapping;
  std::string sheet;
  bool every_row = false;
  std::vector<std::string> joins;
  std::string match;
  std::string output;
  std::string report;
  bool pictures = false;  ///< whether the result is to be drawn
  bool json = false;
  int threads = 0;
  /// The folder that -o names, for a command that fills one.
  io::OutputFolder* folder = nullptr;
  /// Takes any other file that a job writes. Null if the front lets it name none.
  io::OutputFiles* files = nullptr;

  std::string history;
  std::string log;
  std::string parameters;
  std::string model;
  std::string method;
  std::string group;
  bool converged = false;
  bool explain = false;
  bool stress_strain = false;
  std::optional<int> points;
  std::optional<int> seed;
  std::optional<int> folds;

  std::string spec;
  std::optional<double> wall_mm;
  std::string edition;
  std::string form;
  std::optional<double> min_rp02;
  std::optional<double> min_rm;
  std::vector<std::string> standards;
  std::optional<double> confidence;
  std::string temperatures;
  std::string hours;
  bool one_load = false;
  std::string order;

  std::string curve;
  std::string probe;
  std::optional<double> frames;

  std::string law;
  std::string melts;
  std::string array;
  std::string save;
  bool paper_rates = false;
  std::optional<double> limit;
};

struct Option {
  std::string names;  ///< "-o,--output"; without a dash, a positional argument
  std::string value;  ///< the value's name in the help
  std::string help;
  std::variant<std::string Arguments::*, std::vector<std::string> Arguments::*, bool Arguments::*,
               int Arguments::*, std::optional<int> Arguments::*,
               std::optional<double> Arguments::*>
      target;
  bool required = false;
};

/// A job's result, and the file that it made, if that is what -o names.
struct Outcome {
  Result result;
  std::optional<std::string> product;
  /// Tables that only the pictures need. A job makes them if the arguments ask for pictures.
  std::vector<Section> pictures;
  bool wrote_output = false;  ///< the job itself wrote what -o names, so the table is shown
  bool wrote_table = false;   ///< the table went to -o, so it is not shown
};

struct Command {
  std::string name;  ///< two words make a subcommand of a subcommand
  std::string summary;
  std::string example;
  std::vector<Option> options;
  std::function<Outcome(const Arguments&, const Control&)> run;
  /// What -o names, if not the result's table.
  std::string product;
  /// That file's name, for a front that has no -o.
  std::string product_name;
  /// Whether its result is for reading, so that it stays aligned text in a pipe.
  bool prose = false;
  /// Whether a folder given to -o gets files beside the tables. The result is then shown too.
  bool fills_folder = false;
  /// Whether the job may write a field to the file that -o names.
  bool writes_field = false;
  /// The report that it writes unless --report names another.
  std::string own_report;
  /// What a form can still show after a failure, to help mend it.
  std::function<std::optional<Section>(const Arguments&)> after_failure;
};

[[nodiscard]] std::vector<Command> strength_commands();
[[nodiscard]] std::vector<Command> age_commands();
[[nodiscard]] std::vector<Command> charge_commands();
[[nodiscard]] std::vector<Command> physics_commands();
[[nodiscard]] std::vector<Command> read_commands();
[[nodiscard]] std::vector<Command> melt_commands();
[[nodiscard]] std::vector<Command> cast_commands();
[[nodiscard]] std::vector<Command> sdas_commands();
[[nodiscard]] std::vector<Command> study_commands();

/// In the order of the help.
[[nodiscard]] const std::vector<Command>& all_commands();

/// Throws InputError if there is none of this name.
[[nodiscard]] const Command& command_named(std::string_view name);

/// Gives a command's option a value, as the command line would. The name has no dashes before it,
/// and may have _ for -. An option that takes several values gains one. Throws InputError if the
/// command has no such option, or the value is of the wrong kind.
void assign(const Command& command, Arguments& arguments, std::string_view name,
            const std::string& value);

/// For showing an outcome, whose pictures it takes.
[[nodiscard]] report::Origin origin_of(const Command& command, const Arguments& arguments,
                                       Outcome& outcome);

}  // namespace remelt::commands
