#include "remelt/report/page.hpp"

#include <fmt/format.h>

#include "remelt/report/web_files.hpp"

namespace remelt::report {
namespace {

/// Safe inside a JSON string inside a script element.
std::string data_url(std::string_view script) {
  std::string url = "data:text/javascript;charset=utf-8,";
  for (const char letter : script) {
    if (std::string_view("%#<\"\\\n\t").find(letter) == std::string_view::npos) {
      url += letter;
    } else {
      url += fmt::format("%{:02X}", static_cast<unsigned char>(letter));
    }
  }
  return url;
}

std::string import_map() {
  std::string entries;
  for (const auto& [path, bytes] : web_files()) {
    if (!path.ends_with(".js") || path.starts_with("workbench/")) continue;
    entries +=
        fmt::format(R"({}"remelt/{}": "{}")", entries.empty() ? "" : ",\n", path, data_url(bytes));
  }
  return fmt::format(R"({{"imports": {{{}}}}})", entries);
}

std::string styles() {
  std::string all;
  for (const auto& [path, bytes] : web_files()) {
    if (path.starts_with("style/")) all += bytes;
  }
  return all;
}

}  // namespace

std::string page_of(const Result& result, const Origin& origin) {
  return fmt::format(fmt::runtime(web_files().at("report.html")), fmt::arg("styles", styles()),
                     fmt::arg("imports", import_map()), fmt::arg("plotly", plotting_library()),
                     fmt::arg("result", view_of(result, origin)));
}

}  // namespace remelt::report
