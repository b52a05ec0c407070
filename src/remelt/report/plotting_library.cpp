#include "remelt/report/web_files.hpp"

namespace remelt::report {

std::string_view plotting_library() {
  using std::string_view_literals::operator""sv;
  static const std::map<std::string_view, std::string_view> files{
#include "plotting_library.inc"
  };
  return files.begin()->second;
}

}  // namespace remelt::report
