#pragma once

#include <stdexcept>

namespace remelt {

/// Something the user can put right. The message names the place and the remedy.
class InputError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// A numerical method did not reach an answer.
class SolveError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// The caller asked a job to stop.
class Cancelled : public std::runtime_error {
 public:
  Cancelled() : std::runtime_error("stopped on request") {}
};

}  // namespace remelt
