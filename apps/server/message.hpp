#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <stdexcept>
#include <string>
#include <string_view>

/// Requests and replies, apart from the library that carries them.
namespace remelt::server {

enum class Status : std::uint16_t {
  ok = 200,
  malformed = 400,
  forbidden = 403,
  not_found = 404,
  too_large = 413,
  wrong_type = 415,
  fault = 500
};

/// A request that is malformed or forbidden. A user's mistake is an InputError instead.
class Refusal : public std::runtime_error {
 public:
  Refusal(Status why, const std::string& message) : std::runtime_error(message), status(why) {}
  Status status;
};

[[noreturn]] inline void not_held(const std::string& what) {
  throw Refusal(Status::not_found,
                "the server was restarted or needed the room, so it has lost " + what);
}

struct Request {
  std::string method;
  std::string path;
  std::string name;  ///< from ?name=
  std::string body;
  std::function<bool()> abandoned;  ///< whether the client has hung up
};

struct Reply {
  std::string_view type;
  std::string_view body;
  std::shared_ptr<const std::string> owner;  ///< of the body, unless that is compiled in
  std::string attachment;                    ///< the name to save it under
};

[[nodiscard]] inline Reply attachment(std::string name, std::shared_ptr<const std::string> bytes) {
  const std::string_view body = *bytes;
  return {"application/octet-stream", body, std::move(bytes), std::move(name)};
}

[[nodiscard]] inline Reply json_reply(std::string text) {
  const auto owner = std::make_shared<const std::string>(std::move(text));
  return {"application/json", *owner, owner};
}

}  // namespace remelt::server
