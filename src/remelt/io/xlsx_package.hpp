#pragma once

#include <cstddef>
#include <functional>
#include <memory>
#include <pugixml.hpp>
#include <string>
#include <string_view>
#include <vector>

struct zip;

namespace remelt::io::xlsx {

/// A name without its namespace prefix.
[[nodiscard]] inline std::string_view local(std::string_view name) {
  return name.substr(name.find(':') + 1);
}

/// The first child of this name, whatever its prefix.
[[nodiscard]] pugi::xml_node child(pugi::xml_node parent, std::string_view name);

/// A workbook's zip archive of XML parts. The bytes must outlive it.
class Package {
 public:
  Package(std::string_view bytes, std::string_view source);

  [[nodiscard]] const std::string& source() const { return source_; }
  [[nodiscard]] bool has(const std::string& part) const;

  [[nodiscard]] pugi::xml_document load(const std::string& part);

  /// Hands each item in a part's list to visit, until that returns false, unpacking a block at a
  /// time. Returns what the part holds around the list, or nothing if it was stopped.
  pugi::xml_document stream(const std::string& part, std::string_view list, std::string_view item,
                            const std::function<bool(pugi::xml_node)>& visit);

  /// Throws InputError.
  [[noreturn]] void damaged(std::string_view how) const;

 private:
  class Part;

  void require_parsed(const pugi::xml_parse_result& result, const std::string& part) const;

  std::string source_;
  std::unique_ptr<zip, void (*)(zip*)> archive_;
  std::size_t unpacked_ = 0;
};

struct NamedPart {
  std::string name;
  std::string bytes;
};

/// A zip archive whose bytes depend on the parts alone.
[[nodiscard]] std::string pack(const std::vector<NamedPart>& parts);

}  // namespace remelt::io::xlsx
