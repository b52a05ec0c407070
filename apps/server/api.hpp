#pragma once

#include <string>
#include <string_view>

#include "message.hpp"
#include "runner.hpp"
#include "server.hpp"
#include "shelf.hpp"

namespace remelt::server {

/// What each address answers. docs/server.md lists them.
class Api {
 public:
  explicit Api(const Settings& settings);

  [[nodiscard]] static bool takes_body(std::string_view path);
  [[nodiscard]] std::size_t body_limit(std::string_view path) const;

  /// Throws Refusal.
  [[nodiscard]] Reply answer(Request request);

  void stop() { runner_.stop(); }

 private:
  Reply post(Request request);
  Reply job(const std::string& id);
  Reply download(const std::string& id, const std::string& name);

  int threads_;
  Shelf shelf_;
  Runner runner_;
};

}  // namespace remelt::server
