#pragma once

#include <functional>
#include <string>

#include "remelt/io/vtk_writer.hpp"

namespace remelt::io {

/// Gives all of a file's bytes to a sink.
using FileContent = std::function<void(const ByteSink&)>;

/// Where a job puts files that are too large for its result. The front decides where they go.
class OutputFolder {
 public:
  OutputFolder() = default;
  OutputFolder(const OutputFolder&) = delete;
  OutputFolder& operator=(const OutputFolder&) = delete;
  virtual ~OutputFolder() = default;

  virtual void add(const std::string& name, const FileContent& content) = 0;
  void add(const std::string& name, std::string_view bytes) {
    add(name, [&](const ByteSink& sink) { sink(bytes); });
  }

  /// Whether an earlier run left a file of this name.
  [[nodiscard]] virtual bool holds(const std::string& /*name*/) const { return false; }
  /// Has such a file removed, if the job succeeds.
  virtual void supersede(const std::string& /*name*/) {}
};

}  // namespace remelt::io
