#include "stopping.hpp"

#include <unistd.h>

#include <atomic>
#include <csignal>
#include <string_view>
#include <tuple>

namespace remelt::cli {
namespace {

constexpr unsigned grace_s = 2;

std::stop_source stop_source;
std::atomic<int> received = 0;

void give_up(int /*signal*/) {
  constexpr std::string_view message = "remelt: stopped\n";
  std::ignore = ::write(STDERR_FILENO, message.data(), message.size());
  ::_exit(stopped_code());
}

void request_stop(int signal) {
  if (signal == SIGINT) std::signal(SIGINT, SIG_DFL);
  if (received.exchange(signal) != 0) return;
  stop_source.request_stop();
  std::signal(SIGALRM, give_up);
  ::alarm(grace_s);
}

}  // namespace

std::vector<int> ending_signals() {
  struct sigaction on_hangup{};
  sigaction(SIGHUP, nullptr, &on_hangup);
  if (on_hangup.sa_handler == SIG_IGN) return {SIGINT, SIGTERM};
  return {SIGINT, SIGTERM, SIGHUP};
}

std::stop_token stop_on_signals() {
  for (const int signal : ending_signals()) std::signal(signal, request_stop);
  return stop_source.get_token();
}

int stopped_code() { return 128 + received; }

}  // namespace remelt::cli
