#include "remelt/io/decode.hpp"
#include "remelt/io/delimited.hpp"
#include "remelt/io/layout.hpp"
#include "remelt/io/records.hpp"

namespace remelt::io {

Grid parse_grid(std::string bytes, std::string_view source, const ReadOptions& options) {
  return split_delimited(decode(std::move(bytes), source), source,
                         [&](const Grid& top) { return find_header(top, options).known; });
}

}  // namespace remelt::io
