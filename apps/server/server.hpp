#pragma once

#include <memory>
#include <string>

/// The workbench's server: the commands and the pages, over HTTP on loopback.
namespace remelt::server {

struct Settings {
  int port = 8765;       ///< 0 takes a free one
  int memory_mb = 2000;  ///< for held files, parsed models and finished jobs together
  int threads = 0;       ///< of each job; 0 allows every core
};

/// Answers from its construction until its destruction, which cancels the jobs that still run.
class Server {
 public:
  /// Throws InputError if the port cannot be had.
  explicit Server(const Settings& settings);
  Server(const Server&) = delete;
  Server& operator=(const Server&) = delete;
  ~Server();

  [[nodiscard]] std::string address() const;

 private:
  struct Parts;
  std::unique_ptr<Parts> parts_;
};

}  // namespace remelt::server
