#pragma once

#include <cstddef>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "remelt/core/control.hpp"
#include "remelt/core/result.hpp"
#include "remelt/io/records.hpp"
#include "remelt/model/sdas_model.hpp"

/// What the SDAS jobs have in common.
namespace remelt::jobs {

/// A table of the reference melt alone, for a user who gives none.
[[nodiscard]] io::Records reference_melts();

/// For a result that holds strengths: says what they hold for, if the model gives any.
void note_strengths(Result& result, const model::SdasModel& model);

/// The ends of a strength's columns, and the parts of an estimate that they hold.
inline constexpr std::array<std::pair<std::string_view, double model::SdasEstimate::*>, 3>
    strength_parts{{{"_pred", &model::SdasEstimate::value},
                    {"_low", &model::SdasEstimate::low},
                    {"_high", &model::SdasEstimate::high}}};

/// Why a model with strengths gives none for this melt; else empty.
[[nodiscard]] std::string strength_refusal(const model::SdasModel& model,
                                           const model::MeltSdas& melt);

/// Says so if spacings from finest to coarsest [um] pass those of the model's tensile tests.
[[nodiscard]] std::string untested_note(const model::SdasModel& model, double finest,
                                        double coarsest);

/// Reads every melt in parallel, and calls work on the sound ones; work may add faults to the
/// reader. Names the model in the result, notes faults and absent elements, and returns each row's
/// notes or else its fault. Throws InputError if every row fails.
[[nodiscard]] std::vector<std::string> for_each_melt(
    Result& result, const io::Records& melts, const model::SdasModel& model,
    const std::function<void(std::size_t row, const model::MeltSdas&, model::RowReader&)>& work,
    const Control& control);

}  // namespace remelt::jobs
