#include "remelt/core/embedded.hpp"

#include <map>

namespace remelt {

std::string_view embedded_file(std::string_view path) {
  using std::string_view_literals::operator""sv;
  static const std::map<std::string_view, std::string_view> files{
#include "embedded_files.inc"
  };
  return files.at(path);
}

std::string_view version() { return REMELT_VERSION; }

}  // namespace remelt
