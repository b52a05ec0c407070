#pragma once

#include "remelt/commands/tables.hpp"
#include "remelt/jobs/predict.hpp"

/// The arguments that the strength commands share.
namespace remelt::commands {

namespace option {
inline const Option tests{"TESTS", "FILE", "A table of heats with Rp02_MPa, Rm_MPa or both",
                          &Arguments::input, true};
inline const Option history{"--history", "FILE", "Thermal histories: heat, time_h, T_C, prestrain",
                            &Arguments::history};
inline const Option parameters{"--parameters", "FILE", "Your own physics parameters, in TOML",
                               &Arguments::parameters};
inline const Option group{"--group", "COLUMN", "Tests that share this are held out together (heat)",
                          &Arguments::group};
inline const Option heats{"HEATS", "FILE",
                          "A table of heats with Mg and Si in wt%; - is standard input",
                          &Arguments::input, true};
inline const Option model{"--model", "FILE", "A model from `remelt train`", &Arguments::model};
inline const Option method{"--method", "NAME",
                           "physics, xgboost, blend or calibrated (the model's own)",
                           &Arguments::method};
}  // namespace option

[[nodiscard]] jobs::HeatsInput read_heats(const Arguments& arguments);
/// The same, for a job that learns from them.
[[nodiscard]] jobs::HeatsInput read_tests(const Arguments& arguments);
[[nodiscard]] wrought::Parameters read_parameters(const Arguments& arguments);
/// The model of --model, or else the physics alone.
[[nodiscard]] std::shared_ptr<const model::StrengthModel> read_model(const Arguments& arguments,
                                                                     const Control& control);
[[nodiscard]] jobs::PredictOptions predict_options(const Arguments& arguments);

}  // namespace remelt::commands
