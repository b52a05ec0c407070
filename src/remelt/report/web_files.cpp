#include "remelt/report/web_files.hpp"

namespace remelt::report {

const std::map<std::string_view, std::string_view>& web_files() {
  using std::string_view_literals::operator""sv;
  static const std::map<std::string_view, std::string_view> files{
#include "web_files.inc"
  };
  return files;
}

}  // namespace remelt::report
