#pragma once

#include <array>
#include <string>
#include <string_view>

#include "runner.hpp"
#include "task.hpp"

/// The JSON of requests and replies.
namespace remelt::server {

inline constexpr std::array<std::string_view, 4> download_names{"results.csv", "results.xlsx",
                                                                "results.json", "report.html"};

/// Throws Refusal if it is malformed, or names a command, an option or a file that is not there.
[[nodiscard]] Task parse_task(std::string_view body, Shelf& shelf);

[[nodiscard]] std::string error_json(std::string_view message);
[[nodiscard]] std::string file_json(const std::string& id, const File& file);
[[nodiscard]] std::string job_json(const std::string& id);
[[nodiscard]] std::string outcome_json(const Runner::Progress& progress);
/// Only a job has downloads.
[[nodiscard]] std::string outcome_json(const Ending& ending, const std::string& job_id = {});

[[nodiscard]] std::string commands_json();
[[nodiscard]] std::string columns_json();
[[nodiscard]] std::string specs_json();

}  // namespace remelt::server
