#include "guard.hpp"

#include "message.hpp"
#include "remelt/io/text.hpp"

namespace remelt::server {
namespace {

/// Any other name may be a site's that it has pointed at loopback. The port may be a tunnel's.
bool is_loopback(std::string_view host) {
  const std::size_t colon = host.find(':');
  const std::string_view name = host.substr(0, colon);
  const std::string_view port = colon == std::string_view::npos ? "" : host.substr(colon + 1);
  return (name == "127.0.0.1" || name == "localhost") &&
         port.find_first_not_of("0123456789") == std::string_view::npos;
}

}  // namespace

void check_sender(std::string_view method, std::string_view path, const Headers& header) {
  const std::string host = io::lower_case(header("Host"));
  if (!is_loopback(host)) {
    throw Refusal(Status::forbidden, "the workbench answers only as 127.0.0.1 or localhost");
  }
  const std::string own = "http://" + host;
  const std::string origin = header("Origin");
  const std::string site = header("Sec-Fetch-Site");
  const std::string referer = header("Referer");
  const bool from_elsewhere = (!site.empty() && site != "same-origin" && site != "none") ||
                              (!referer.empty() && !referer.starts_with(own + "/"));
  const bool follows_link =
      method == "GET" && path == "/" && header("Sec-Fetch-Dest") == "document";
  if ((!origin.empty() && origin != own) || (from_elsewhere && !follows_link)) {
    throw Refusal(Status::forbidden, "the workbench answers only its own pages");
  }
  if (method != "POST") return;
  // An old browser sends another site's form with none of those headers, but never these types.
  const std::string type = io::lower_case(header("Content-Type"));
  const bool is_ours = type.starts_with("application/json") ||
                       type.starts_with("application/octet-stream") ||
                       (type.starts_with("text/plain") && !origin.empty());
  if (!is_ours) {
    throw Refusal(Status::wrong_type, "send application/json or application/octet-stream");
  }
}

}  // namespace remelt::server
