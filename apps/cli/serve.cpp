#include "serve.hpp"

#include <fmt/format.h>

#include <csignal>
#include <cstdio>

#include "stopping.hpp"

namespace remelt::cli {

void serve(const server::Settings& settings) {
  sigset_t endings;
  sigemptyset(&endings);
  for (const int signal : ending_signals()) sigaddset(&endings, signal);
  pthread_sigmask(SIG_BLOCK, &endings, nullptr);  // The server's threads inherit this.
  const server::Server server(settings);
  fmt::print("The workbench is at {}\nOpen it in a browser. Ctrl-C stops it.\n", server.address());
  std::fflush(stdout);
  int signal = 0;
  sigwait(&endings, &signal);
  pthread_sigmask(SIG_UNBLOCK, &endings, nullptr);  // A second Ctrl-C waits for no job.
}

}  // namespace remelt::cli
