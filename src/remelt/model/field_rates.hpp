#pragma once

#include "remelt/io/records.hpp"
#include "remelt/model/freezing_field.hpp"

namespace remelt::model {

/// Turns a field of cooling rates into freezing times, which all melts share as the mould sets
/// them. That takes the freezing range of the simulated alloy [K]. If that is no_value, it takes
/// the median of the melts' ranges, and the others' become doubt. Throws InputError for a range too
/// narrow to give a time.
void convert_rates(FreezingField& freezing, const std::string& source, double known_range,
                   const io::Records& melts, cast::SdasLaw law);

}  // namespace remelt::model
