#include "remelt/io/headers_apart.hpp"

#include "remelt/io/layout.hpp"
#include "remelt/io/vocabulary.hpp"

namespace remelt::io {

std::vector<HeaderReading> headers_apart(const Grid& grid, const ReadOptions& options) {
  std::vector<HeaderReading> headers;
  if (grid.rows.empty()) return headers;
  const HeaderRow found = find_header(grid, options);
  if (found.column != std::string::npos) return headers;
  for (const Heading& heading : read_header(grid, found.row, options).headings) {
    std::string name = heading.text;
    for (const auto& [theirs, ours] : options.renamed) {
      if (same_header(heading.text, theirs)) name = ours;
    }
    const Meaning meaning = meaning_of(name, heading.unit);
    const bool known = meaning.column != nullptr && !meaning.bad_unit;
    headers.push_back({heading.text, known ? meaning.column->name : name,
                       known && meaning.unit != nullptr ? meaning.unit->name : "", known});
  }
  return headers;
}

}  // namespace remelt::io
