#include "server.hpp"

// A page asks for dozens of modules at once; a connection beyond the backlog waits a second.
#define CPPHTTPLIB_LISTEN_BACKLOG 128
#include <fmt/format.h>
#include <httplib.h>

#include <cerrno>
#include <limits>
#include <system_error>
#include <thread>

#include "api.hpp"
#include "guard.hpp"
#include "remelt/core/error.hpp"
#include "wire.hpp"

namespace remelt::server {
namespace {

constexpr const char* loopback = "127.0.0.1";
constexpr std::size_t connections = 48;  // each holds a thread, and a browser opens six

void send(const Reply& reply, httplib::Response& response) {
  if (!reply.attachment.empty()) {
    response.set_header("Content-Disposition", "attachment; filename*=UTF-8''" +
                                                   httplib::encode_uri_component(reply.attachment));
  }
  if (reply.body.empty()) return;
  response.set_content_provider(
      reply.body.size(), std::string(reply.type),
      [reply](std::size_t offset, std::size_t length, httplib::DataSink& sink) {
        const std::string_view part = reply.body.substr(offset, length);
        return sink.write(part.data(), part.size());
      });
}

void send_error(const std::exception& error, httplib::Response& response) {
  const auto* refusal = dynamic_cast<const Refusal*>(&error);
  const bool is_users = dynamic_cast<const InputError*>(&error) != nullptr;
  const Status other = is_users ? Status::malformed : Status::fault;
  response.status = static_cast<int>(refusal != nullptr ? refusal->status : other);
  response.set_content(error_json(error.what()), "application/json");
}

std::string read_body(const httplib::Request& request, const httplib::ContentReader& reader,
                      std::size_t limit) {
  const auto too_large = [&] {
    return Refusal(Status::too_large,
                   fmt::format("this is over the workbench's limit of {:g} MB: split it, or use "
                               "the command line",
                               static_cast<double>(limit) / 1e6));
  };
  const std::size_t announced = request.get_header_value_u64("Content-Length");
  if (announced > limit) throw too_large();
  std::string body;
  body.reserve(announced);
  std::size_t seen = 0;
  const bool whole = reader([&](const char* data, std::size_t size) {
    seen += size;
    if (seen <= limit) body.append(data, size);
    return true;
  });
  if (seen > limit) throw too_large();
  if (!whole) throw Refusal(Status::malformed, "the request's body could not be read");
  return body;
}

void route(httplib::Server& http, Api& api) {
  const auto answer = [&api](const httplib::Request& request, httplib::Response& response,
                             const httplib::ContentReader* reader) {
    try {
      std::string body;
      if (reader != nullptr) body = read_body(request, *reader, api.body_limit(request.path));
      send(api.answer({request.method == "HEAD" ? "GET" : request.method, request.path,
                       request.get_param_value("name"), std::move(body),
                       request.is_connection_closed}),
           response);
    } catch (const std::exception& error) {
      send_error(error, response);
    }
  };
  // All but a POST is answered here, so that the library never holds a body in memory itself.
  http.set_pre_routing_handler([answer](const auto& request, auto& response) {
    using Handling = httplib::Server::HandlerResponse;
    try {
      check_sender(request.method, request.path,
                   [&](const char* name) { return request.get_header_value(name); });
      if (request.method == "POST" && Api::takes_body(request.path)) return Handling::Unhandled;
      answer(request, response, nullptr);
    } catch (const Refusal& refusal) {
      send_error(refusal, response);
    }
    return Handling::Handled;
  });
  http.Post("/api/:what",
            [answer](const httplib::Request& request, httplib::Response& response,
                     const httplib::ContentReader& reader) { answer(request, response, &reader); });
}

void configure(httplib::Server& http) {
  http.new_task_queue = [] { return new httplib::ThreadPool(connections); };
  http.set_tcp_nodelay(true);
  http.set_keep_alive_max_count(std::numeric_limits<std::size_t>::max());
  // A refused body is read and dropped, since a browser shows no reply until it has sent it all.
  http.set_payload_max_length(std::numeric_limits<std::size_t>::max());
  // The default, SO_REUSEPORT, would let two servers share one port.
  http.set_socket_options([](int socket) {
    const int yes = 1;
    ::setsockopt(socket, SOL_SOCKET, SO_REUSEADDR, &yes, sizeof yes);
  });
  http.set_default_headers({{"Content-Security-Policy", content_security_policy},
                            {"X-Content-Type-Options", "nosniff"},
                            {"Cross-Origin-Resource-Policy", "same-origin"},
                            {"Cache-Control", "no-store"}});
}

int take_port(httplib::Server& http, int port) {
  if (port == 0) {
    if (const int free = http.bind_to_any_port(loopback); free > 0) return free;
  } else if (http.bind_to_port(loopback, port)) {
    return port;
  }
  const std::string cause = errno == EADDRINUSE
                                ? "is taken, perhaps by a workbench that still runs"
                                : "cannot be used (" + std::generic_category().message(errno) + ")";
  throw InputError(
      fmt::format("port {} {}: choose another with --port N, or any with --port 0", port, cause));
}

}  // namespace

struct Server::Parts {
  explicit Parts(const Settings& settings) : api(settings) {}

  Api api;
  httplib::Server http;
  int port = 0;
  std::jthread listener;
};

Server::Server(const Settings& settings) : parts_(std::make_unique<Parts>(settings)) {
  httplib::Server& http = parts_->http;
  configure(http);
  route(http, parts_->api);
  parts_->port = take_port(http, settings.port);
  parts_->listener = std::jthread([&http] { http.listen_after_bind(); });
  http.wait_until_ready();
}

Server::~Server() {
  parts_->api.stop();
  parts_->http.stop();
}

std::string Server::address() const { return fmt::format("http://{}:{}/", loopback, parts_->port); }

}  // namespace remelt::server
