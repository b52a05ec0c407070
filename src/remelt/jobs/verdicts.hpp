#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "remelt/jobs/heat_specs.hpp"
#include "remelt/jobs/strength_columns.hpp"
#include "remelt/plan/conformity.hpp"

namespace remelt::jobs {

/// What a prediction means for a heat's spec. By default there is no prediction.
struct Verdict {
  /// From best to worst.
  enum class Outcome : unsigned char { none, pass, doubtful, fail };

  Outcome outcome = Outcome::none;
  double chance = no_value;
  std::string grades;
  std::string unconfirmed_grades;  ///< met as far as the analysis goes
};

/// Judges the heats of a table against their specs. With no spec at all, it does and adds nothing.
class Verdicts {
 public:
  /// The heats and the model must outlive it.
  Verdicts(Result& result, const io::Records& heats, const SpecOptions& options,
           const model::StrengthModel& model);

  /// Thread-safe.
  [[nodiscard]] Verdict judge(std::size_t heat, const StrengthRow& strength) const;

  /// Adds one of a heat's rows, and appends to its notes. A spec that is not understood makes it a
  /// failed row, which keeps its strengths.
  void add_cells(TableBuilder& table, std::size_t heat, StrengthRow& strength,
                 const Verdict& verdict);

  /// Counts the heats that were added, each by its worst row.
  void summarise(Result& result) const;

 private:
  using Tempers = std::vector<std::vector<plan::Specification>>;  ///< of each candidate

  void list_grades(std::size_t heat, const StrengthRow& strength, Verdict& verdict) const;

  const model::StrengthModel& model_;
  std::string source_;
  std::vector<HeatSpec> specs_;
  std::vector<std::pair<std::string, plan::AnalysisCheck>> candidates_;  ///< the wrought alloys
  std::map<std::optional<std::size_t>, Tempers> tempers_;                ///< by band of thickness
  std::vector<const Tempers*> tempers_of_heat_;
  bool has_maxima_ = false;
  std::vector<Verdict::Outcome> outcomes_;
  std::vector<std::string> faults_;
};

}  // namespace remelt::jobs
