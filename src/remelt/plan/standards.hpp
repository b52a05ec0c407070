#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "remelt/io/grid.hpp"
#include "remelt/plan/specification.hpp"

namespace remelt::plan {

/// What an order says of a product. Any part may be empty.
struct SpecRequest {
  std::string name;  ///< an alloy, or an alloy and temper, as people write it: EN AW-6060 T66
  std::optional<double> wall_mm;
  std::string edition;             ///< a part of a standard's name, such as 2016
  std::string form;                ///< profile, tube, sheet and so on
  std::optional<double> min_rp02;  ///< [MPa]; these go before the temper's
  std::optional<double> min_rm;

  [[nodiscard]] bool empty() const { return name.empty() && !min_rp02 && !min_rm; }
};

/// The built-in limits of alloys and minima of tempers, and a plant's own before them.
class Standards {
 public:
  Standards();

  /// Takes a plant's table of limits or of minima. Throws InputError if it is neither.
  void override_with(const io::Grid& grid, const std::string& source);

  /// Where editions or bands of thickness differ and the request does not choose, the strictest
  /// holds, with a note. Throws InputError, listing what there is, if nothing fits.
  [[nodiscard]] Specification find(const SpecRequest& request) const;

  [[nodiscard]] const std::vector<Alloy>& alloys() const;

  /// Each temper of an alloy that has minima for the request's wall, edition and form.
  [[nodiscard]] std::vector<Specification> tempers_of(const Alloy& alloy,
                                                      const SpecRequest& request) const;

  /// Two walls with the same number here have the same minima in every temper.
  [[nodiscard]] std::size_t band_of(double wall_mm) const;

 private:
  struct Tables;
  std::shared_ptr<const Tables> tables_;
};

}  // namespace remelt::plan
