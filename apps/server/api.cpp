#include "api.hpp"

#include <algorithm>
#include <optional>

#include "remelt/core/embedded.hpp"
#include "remelt/io/render.hpp"
#include "remelt/report/page.hpp"
#include "remelt/report/web_files.hpp"
#include "wire.hpp"

namespace remelt::server {
namespace {

constexpr std::size_t megabyte = 1'000'000;
constexpr std::size_t largest_json = 100 * megabyte;
constexpr std::size_t longest_name = 1000;

[[noreturn]] void not_found() { throw Refusal(Status::not_found, "there is no such address"); }

std::optional<std::string> after(std::string_view start, const std::string& path) {
  if (!path.starts_with(start)) return std::nullopt;
  return path.substr(start.size());
}

std::string_view type_of(std::string_view name) {
  if (name.ends_with(".html")) return "text/html; charset=utf-8";
  if (name.ends_with(".css")) return "text/css; charset=utf-8";
  if (name.ends_with(".js")) return "text/javascript; charset=utf-8";
  return "text/plain; charset=utf-8";
}

/// A page or an example. All are compiled in, so no address leads to the disk.
Reply shipped(const std::string& path) {
  if (!path.starts_with('/')) not_found();
  const std::string name = path == "/" ? "workbench/index.html" : path.substr(1);
  if (name == "plotly.min.js") return {type_of(name), report::plotting_library()};
  if (name == "favicon.ico") return {};  // Browsers ask unbidden, and log a 404 as an error.
  if (name.starts_with("examples/")) {
    try {
      return {type_of(name), embedded_file(name)};
    } catch (const std::out_of_range&) {
      not_found();
    }
  }
  const auto page = report::web_files().find(name);
  if (page == report::web_files().end()) not_found();
  return {type_of(name), page->second};
}

}  // namespace

Api::Api(const Settings& settings)
    : threads_(settings.threads),
      shelf_(static_cast<std::size_t>(settings.memory_mb) * megabyte),
      runner_(shelf_) {}

bool Api::takes_body(std::string_view path) {
  return path == "/api/files" || path == "/api/run" || path == "/api/jobs";
}

std::size_t Api::body_limit(std::string_view path) const {
  return path == "/api/files" ? shelf_.largest() : std::min(shelf_.largest(), largest_json);
}

Reply Api::post(Request request) {
  if (request.path == "/api/files") {
    if (request.name.empty() || request.name.size() > longest_name) {
      throw Refusal(Status::malformed, "give the file a short name, as in ?name=heats.csv");
    }
    request.body.shrink_to_fit();
    const File file{request.name, std::make_shared<const std::string>(std::move(request.body))};
    return json_reply(file_json(shelf_.put(file), file));
  }
  Task task = parse_task(request.body, shelf_);
  task.threads = threads_;
  if (request.path == "/api/jobs") return json_reply(job_json(runner_.start(std::move(task))));
  return json_reply(outcome_json(runner_.run(std::move(task), request.abandoned)));
}

Reply Api::job(const std::string& id) {
  if (const auto progress = runner_.progress(id)) return json_reply(outcome_json(*progress));
  const auto ending = shelf_.find<Ending>(id);
  if (!ending) not_held("this job: run it again");
  return json_reply(outcome_json(*ending, id));
}

Reply Api::download(const std::string& id, const std::string& name) {
  if (std::ranges::find(download_names, name) == download_names.end()) not_found();
  const auto ending = shelf_.find<Ending>(id);
  if (!ending) not_held("this result: run the job again");
  if (ending->state != Ending::State::done) not_found();
  return attachment(name,
                    std::make_shared<const std::string>(
                        name.ends_with(".html") ? report::page_of(ending->result, ending->origin)
                                                : io::render(ending->result, io::format_of(name))));
}

Reply Api::answer(Request request) {
  if (request.method == "POST" && takes_body(request.path)) return post(std::move(request));
  const std::string& path = request.path;
  const std::optional<std::string> of_job = after("/api/jobs/", path);
  if (request.method == "DELETE" && of_job) {
    runner_.cancel(*of_job);
    return job(*of_job);
  }
  if (request.method != "GET") not_found();
  if (of_job) {
    const std::size_t slash = of_job->find('/');
    if (slash == std::string::npos) return job(*of_job);
    return download(of_job->substr(0, slash), of_job->substr(slash + 1));
  }
  if (const std::optional<std::string> id = after("/api/files/", path)) {
    const auto file = shelf_.find<File>(*id);
    if (!file) not_held("this file");
    return attachment(file->name, file->bytes);
  }
  if (path == "/api/commands") return json_reply(commands_json());
  if (path == "/api/columns") return json_reply(columns_json());
  if (path == "/api/specs") return json_reply(specs_json());
  return shipped(path);
}

}  // namespace remelt::server
