#include "remelt/commands/inputs.hpp"

#include <fmt/format.h>

#include "remelt/core/error.hpp"
#include "remelt/io/files.hpp"

namespace remelt::commands {

std::string Inputs::read(const std::string& name) const {
  if (const auto found = held.find(name); found != held.end()) return *found->second;
  if (from_disk) {
    if (opened != nullptr) opened->push_back(name);
    return io::read_file(name);
  }
  if (const std::size_t slash = name.find_last_of("/\\"); slash != std::string::npos) {
    throw InputError(fmt::format("{} is missing, as no folder is read: add the file and call it {}",
                                 name, name.substr(slash + 1)));
  }
  throw InputError(fmt::format("{} is missing: add a file of that name", name));
}

std::string source_name(const std::string& name) { return name == "-" ? "standard input" : name; }

}  // namespace remelt::commands
