#pragma once

#include <fmt/format.h>

#include "io/reading.hpp"
#include "remelt/io/logger.hpp"

namespace remelt::io {

inline Log logged(std::string_view bytes, const ReadOptions& options = {}) {
  return read_log(parse_grid(std::string(bytes), "f.csv"), "f.csv", options);
}

inline std::string doubt(std::string_view bytes) {
  return error_of([&] { logged(bytes); });
}

inline std::string channels(const Log& log) {
  std::string all;
  for (const LogChannel& c : log.channels) all += fmt::format("{}={}|", c.name, name_of(c.role));
  return all;
}

}  // namespace remelt::io
