#include "remelt/jobs/simulated_data.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <set>

#include "remelt/core/embedded.hpp"

namespace remelt::jobs {
namespace {

using Fingerprint = std::array<double, 3>;

/// Mg, Si and the measured value of each row that has all three.
std::vector<Fingerprint> fingerprints(const Table& table, std::string_view measured) {
  const NumberCells* const mg = table.numbers("Mg");
  const NumberCells* const si = table.numbers("Si");
  const NumberCells* const result = table.numbers(measured);
  std::vector<Fingerprint> all;
  if (mg == nullptr || si == nullptr || result == nullptr) return all;
  for (std::size_t row = 0; row < table.rows(); ++row) {
    const Fingerprint one{mg->values[row], si->values[row], result->values[row]};
    if (!std::isnan(one[0] + one[1] + one[2])) all.push_back(one);
  }
  return all;
}

bool is_mostly_from(const Table& table, const std::string& example, std::string_view measured) {
  const std::vector<Fingerprint> theirs = fingerprints(table, measured);
  if (theirs.empty()) return false;
  const std::vector<Fingerprint> shipped =
      fingerprints(io::parse_records(embedded_file(example), example).table, measured);
  const std::set known(shipped.begin(), shipped.end());
  const auto is_known = [&](const Fingerprint& one) { return known.contains(one); };
  return 2 * std::ranges::count_if(theirs, is_known) > std::ssize(theirs);
}

bool is_labelled(const Table& table) {
  const TextCells* const labels = table.text("data");
  std::size_t count = 0;
  for (std::size_t row = 0; labels != nullptr && row < labels->size(); ++row) {
    if ((*labels)[row] == "simulated") ++count;
  }
  return 2 * count > table.rows();
}

}  // namespace

bool is_simulated(const io::Records& tests) {
  return is_labelled(tests.table) ||
         is_mostly_from(tests.table, "examples/simulated_plant.csv", "Rp02_MPa") ||
         is_mostly_from(tests.table, "examples/simulated_sections.csv", "sdas_measured_um");
}

}  // namespace remelt::jobs
