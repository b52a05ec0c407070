#include "remelt/commands/failure.hpp"

#include <exception>
#include <string_view>

namespace remelt::commands {

const char* current_failure() noexcept {
  try {
    throw;
  } catch (const std::exception& error) {
    // XGBoost passes on only the text of a failed allocation, and TBB needs a stack for a thread.
    const std::string_view text = error.what();
    const bool of_memory = text.ends_with("std::bad_alloc") || text.starts_with("pthread_create");
    return of_memory ? "there is too little memory for this job: split the input, use fewer "
                       "--threads, or allow the process more"
                     : error.what();
  } catch (...) {
    return "an unknown fault";
  }
}

}  // namespace remelt::commands
