#include "wire.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "message.hpp"
#include "remelt/commands/forms.hpp"
#include "remelt/io/vocabulary_file.hpp"
#include "remelt/plan/standards.hpp"

namespace remelt::server {
namespace {

using commands::Command, commands::Option, commands::plain_name;
using nlohmann::json;

/// Names and messages may hold bytes of users' files that are not UTF-8.
std::string text_of(const json& value) {
  return value.dump(-1, ' ', false, json::error_handler_t::replace);
}

const Command& served(const std::string& name) {
  const auto found = std::ranges::find(served_commands(), name, &Command::name);
  if (found == served_commands().end()) {
    throw Refusal(Status::malformed, fmt::format("there is no command {}", name));
  }
  return *found;
}

void add_option(Task& task, const std::string& name, const json& given) {
  const auto is_it = [&](const Option& one) { return plain_name(one.names) == plain_name(name); };
  if (std::ranges::none_of(task.command->options, is_it)) {
    throw Refusal(Status::malformed,
                  fmt::format("{} has no option {} in the workbench", task.command->name, name));
  }
  if (!given.is_array()) {
    task.options.emplace_back(name, given.get<std::string>());
    return;
  }
  for (const json& value : given) task.options.emplace_back(name, value.get<std::string>());
}

/// A request has three levels, and each further one would cost far more memory than its bracket.
bool refuse_depth(int depth, json::parse_event_t /*event*/, json& /*value*/) {
  if (depth > 3) throw Refusal(Status::malformed, "malformed request: it is nested too deeply");
  return true;
}

json link(std::string_view name, const std::string& url) { return {{"name", name}, {"url", url}}; }

}  // namespace

Task parse_task(std::string_view body, Shelf& shelf) try {
  const json request = json::parse(body, refuse_depth);
  Task task{.command = &served(request.at("command").get<std::string>())};
  for (const auto& [key, value] : request.items()) {
    if (key == "options") {
      for (const auto& [name, given] : value.get_ref<const json::object_t&>()) {
        add_option(task, name, given);
      }
    } else if (key == "files") {
      for (const std::string& id : value.get<std::vector<std::string>>()) {
        const auto file = shelf.find<File>(id);
        if (!file) not_held("a file: add it again");
        task.files.emplace(id, *file);
      }
    } else if (key == "texts") {
      value.get_to(task.texts);
    } else if (key == "pictures") {
      value.get_to(task.pictures);
    } else if (key == "fields") {
      value.get_to(task.fields);
    } else if (key != "command") {
      throw Refusal(Status::malformed, fmt::format("malformed request: unknown key {}", key));
    }
  }
  return task;
} catch (const json::exception& error) {
  throw Refusal(Status::malformed, fmt::format("malformed request: {:.300}", error.what()));
}

std::string error_json(std::string_view message) { return text_of({{"error", message}}); }

std::string file_json(const std::string& id, const File& file) {
  return text_of({{"id", id}, {"name", file.name}, {"size", file.bytes->size()}});
}

std::string job_json(const std::string& id) { return text_of({{"id", id}}); }

std::string outcome_json(const Runner::Progress& progress) {
  return text_of({{"state", "running"}, {"stage", progress.stage}, {"share", progress.share}});
}

std::string outcome_json(const Ending& ending, const std::string& job_id) {
  constexpr std::array states{"done", "failed", "cancelled"};
  const bool done = ending.state == Ending::State::done;
  json outcome{{"state", states.at(static_cast<std::size_t>(ending.state))},
               {"stage", ""},
               {"share", done ? 1 : 0}};
  if (ending.state == Ending::State::failed) outcome["error"] = ending.error;
  const auto& products = ending.products;
  if (!products.empty()) outcome["product"] = {{"id", products[0].id}, {"name", products[0].name}};
  if (done && !job_id.empty()) {
    json& downloads = outcome["downloads"];
    for (const std::string_view name : download_names) {
      downloads.push_back(link(name, fmt::format("/api/jobs/{}/{}", job_id, name)));
    }
    for (const auto& [id, name] : products) downloads.push_back(link(name, "/api/files/" + id));
  }
  std::string text = text_of(outcome);
  // The view is JSON already, and can be megabytes.
  if (!ending.view.empty()) text.insert(text.size() - 1, R"(,"view":)" + ending.view);
  return text;
}

std::string commands_json() {
  json all = json::array();
  for (const Command& command : served_commands()) {
    json options = json::array();
    for (const Option& option : command.options) {
      options.push_back({{"name", plain_name(option.names)},
                         {"value", option.value},
                         {"help", option.help},
                         {"required", option.required}});
    }
    all.push_back({{"name", command.name}, {"summary", command.summary}, {"options", options}});
  }
  return text_of(all);
}

std::string columns_json() {
  json all = json::array();
  for (const io::KnownColumn& column : io::vocabulary().columns) {
    all.push_back({{"name", column.name}, {"unit", column.unit ? column.unit->name : ""}});
  }
  return text_of(all);
}

std::string specs_json() {
  const plan::Standards standards;
  json all = json::array();
  for (const plan::Alloy& alloy : standards.alloys()) {
    for (const plan::Specification& spec : standards.tempers_of(alloy, {})) {
      if (std::find(all.begin(), all.end(), json(spec.name)) == all.end()) all.push_back(spec.name);
    }
  }
  return text_of(all);
}

}  // namespace remelt::server
