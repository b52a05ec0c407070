#include "strength_arguments.hpp"

#include "remelt/io/files.hpp"
#include "remelt/model/parameter_file.hpp"

namespace remelt::cli {

jobs::HeatsInput read_heats(const Arguments& arguments) {
  jobs::HeatsInput input{read_input(arguments)};
  if (!arguments.history.empty()) input.histories = io::read_records(arguments.history);
  return input;
}

wrought::Parameters read_parameters(const Arguments& arguments) {
  if (arguments.parameters.empty()) return model::built_in_parameters();
  return model::parse_parameters(io::read_file(arguments.parameters), arguments.parameters);
}

}  // namespace remelt::cli
