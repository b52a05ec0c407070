#include "runner.hpp"

#include <fmt/format.h>

namespace remelt::server {
namespace {

constexpr std::size_t most_jobs = 8;

void shelve_failure(Shelf& shelf, const std::string& id, const std::string& error) {
  shelf.put(id, Ending{.state = Ending::State::failed, .error = error}, error.size());
}

}  // namespace

Ending Runner::perform_until(std::stop_source stop, Task task, const Control& watcher) {
  const std::stop_callback on_closing(closing_.get_token(), [&] { stop.request_stop(); });
  return perform(std::move(task), shelf_, {watcher.on_progress, stop.get_token()});
}

Ending Runner::run(Task task, const std::function<bool()>& abandoned) {
  std::stop_source stop;
  return perform_until(stop, std::move(task), {[&](std::string_view, double) {
                         if (abandoned()) stop.request_stop();
                       }});
}

void Runner::work(const std::string& id, Job& job, Task task) {
  Ending ending =
      perform_until(job.stop, std::move(task), {[&](std::string_view stage, double share) {
                      const std::scoped_lock lock(mutex_);
                      job.progress = {std::string(stage), share};
                    }});
  if (const std::size_t bytes = ending.bytes(); !shelf_.put(id, std::move(ending), bytes)) {
    shelve_failure(shelf_, id,
                   fmt::format("the result's {} MB are more than the workbench holds: start it "
                               "with more --memory-mb, or use the command line",
                               bytes / 1'000'000));
  }
  const std::scoped_lock lock(mutex_);
  job.ended = true;
}

std::string Runner::start(Task task) {
  std::string id = new_id();
  const std::scoped_lock lock(mutex_);
  std::erase_if(jobs_, [](const auto& job) { return job.second.ended; });
  if (jobs_.size() >= most_jobs) {
    shelve_failure(shelf_, id,
                   fmt::format("{} jobs are running: wait for one, or cancel it", most_jobs));
    return id;
  }
  Job& job = jobs_[id];
  job.thread = std::jthread(&Runner::work, this, id, std::ref(job), std::move(task));
  return id;
}

std::optional<Runner::Progress> Runner::progress(const std::string& id) {
  const std::scoped_lock lock(mutex_);
  const auto job = jobs_.find(id);
  if (job == jobs_.end() || job->second.ended) return std::nullopt;
  return job->second.progress;
}

void Runner::cancel(const std::string& id) {
  const std::scoped_lock lock(mutex_);
  if (const auto job = jobs_.find(id); job != jobs_.end()) job->second.stop.request_stop();
}

}  // namespace remelt::server
