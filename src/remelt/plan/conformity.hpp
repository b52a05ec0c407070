#pragma once

#include <cstddef>
#include <map>
#include <string>
#include <vector>

#include "remelt/io/records.hpp"
#include "remelt/plan/specification.hpp"

namespace remelt::plan {

/// From best to worst.
enum class Conformity : unsigned char { conforms, incomplete, fails };

/// To the nearest, and a half to the even digit.
[[nodiscard]] double rounded(double content, std::optional<int> decimals);

/// An alloy's limits, tied to the columns of a table of analyses. The table must outlive it.
class AnalysisCheck {
 public:
  AnalysisCheck(const Alloy& alloy, const io::Records& analyses);

  /// Incomplete if a limit could be met or broken, as when its element has no figure. Of the
  /// elements that the alloy does not name, only those with a figure are judged.
  [[nodiscard]] Conformity judge(std::size_t row) const;
  /// The same, and appends the limits that are broken or open.
  Conformity judge(std::size_t row, std::string& notes) const;

 private:
  struct Element {
    const std::vector<double>* values = nullptr;
    const std::map<std::size_t, io::Qualifier>* qualifiers = nullptr;
    const std::map<std::size_t, std::string>* unreadable = nullptr;
  };
  struct Check {
    ContentLimit limit;
    std::vector<Element> elements;
    bool named = true;
  };
  struct Finding {
    double least = 0;  ///< that the content can be [wt%]
    double most = 0;
    Conformity conformity = Conformity::conforms;
  };

  [[nodiscard]] static Finding find(const Check& check, std::size_t row);

  std::vector<Check> checks_;
};

}  // namespace remelt::plan
