#include "command.hpp"

#include <fmt/format.h>

#include "remelt/core/error.hpp"

namespace remelt::cli {
namespace {

std::vector<std::pair<std::string, std::string>> pairs(const std::vector<std::string>& texts,
                                                       std::string_view usage) {
  std::vector<std::pair<std::string, std::string>> split;
  for (const std::string& text : texts) {
    const std::size_t sign = text.rfind('=');
    if (sign == std::string::npos) {
      throw InputError(fmt::format("'{}' has no = sign: write it like {}", text, usage));
    }
    split.emplace_back(text.substr(0, sign), text.substr(sign + 1));
  }
  return split;
}

}  // namespace

std::vector<Option> table_options(Option input, const std::vector<Option>& others) {
  std::vector<Option> options{std::move(input)};
  options.insert(options.end(), others.begin(), others.end());
  options.push_back({"--set", "COLUMN=VALUE", "A value for every row", &Arguments::sets});
  options.push_back({"--map", "HEADER=COLUMN", "Read your header as our column", &Arguments::maps});
  return options;
}

io::ReadOptions read_options(const Arguments& arguments) {
  return {.renamed = pairs(arguments.maps, "--map \"Oven temp=ageing_C\""),
          .constants = pairs(arguments.sets, "--set ageing_C=185")};
}

io::Records read_input(const Arguments& arguments) {
  return io::read_records(arguments.input, read_options(arguments));
}

}  // namespace remelt::cli
