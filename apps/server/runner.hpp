#pragma once

#include <functional>
#include <map>
#include <mutex>
#include <optional>
#include <stop_token>
#include <string>
#include <thread>

#include "task.hpp"

namespace remelt::server {

/// Runs tasks. A job is a task on a thread of its own, whose ending goes on the shelf under its id.
class Runner {
 public:
  struct Progress {
    std::string stage;
    double share = 0;
  };

  explicit Runner(Shelf& shelf) : shelf_(shelf) {}

  /// On the caller's thread. It is cancelled once nobody waits for it.
  [[nodiscard]] Ending run(Task task, const std::function<bool()>& abandoned);

  /// Returns the job's id.
  [[nodiscard]] std::string start(Task task);

  /// Nothing once the job has ended.
  [[nodiscard]] std::optional<Progress> progress(const std::string& id);

  void cancel(const std::string& id);

  /// Cancels all that runs, and all that is yet to start.
  void stop() { closing_.request_stop(); }

 private:
  struct Job {
    Progress progress;
    std::stop_source stop;
    bool ended = false;
    std::jthread thread;
  };

  Ending perform_until(std::stop_source stop, Task task, const Control& watcher);
  void work(const std::string& id, Job& job, Task task);

  Shelf& shelf_;
  std::stop_source closing_;
  std::mutex mutex_;
  std::map<std::string, Job> jobs_;  ///< last, so that its threads end before the rest goes
};

}  // namespace remelt::server
