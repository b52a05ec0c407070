#include "remelt/io/xlsx_package.hpp"

#include <fmt/format.h>
#include <zip.h>

#include <algorithm>
#include <cstring>
#include <stdexcept>
#include <tuple>
#include <utility>

#include "remelt/core/error.hpp"
#include "remelt/io/limits.hpp"
#include "remelt/io/text.hpp"

namespace remelt::io::xlsx {
namespace {

constexpr std::size_t block_bytes = 1 << 16;
constexpr unsigned parse_options = pugi::parse_default | pugi::parse_ws_pcdata_single;
constexpr std::size_t none = std::string_view::npos;

using Source = std::unique_ptr<zip_source_t, void (*)(zip_source_t*)>;

/// Opens an archive, which then shares the source. Null if it is none.
zip_t* open_archive(const Source& source, int flags) {
  zip_t* archive = zip_open_from_source(source.get(), flags, nullptr);
  if (archive != nullptr) zip_source_keep(source.get());
  return archive;
}

Source source_of(std::string_view bytes) {
  return {zip_source_buffer_create(bytes.data(), bytes.size(), 0, nullptr), zip_source_free};
}

/// Where the last element with this opening ("<row") begins, from a place on.
std::size_t last_start(std::string_view xml, std::string_view opening, std::size_t from) {
  xml.remove_prefix(from);
  for (std::size_t at = 0; (at = xml.rfind(opening)) != none; xml = xml.substr(0, at)) {
    if (xml.substr(at + opening.size(), 1).find_first_of(" \t\r\n/>") == 0) return from + at;
  }
  return none;
}

}  // namespace

pugi::xml_node child(pugi::xml_node parent, std::string_view name) {
  return parent.find_child([&](pugi::xml_node node) { return local(node.name()) == name; });
}

/// One part while it is unpacked. Its declared size decides the limit, and it is held to that size.
class Package::Part {
 public:
  Part(Package& package, const std::string& name) : package_(package), name_(name) {
    zip_stat_t status;
    if (zip_stat(package.archive_.get(), name.c_str(), ZIP_FL_NOCASE, &status) != 0) {
      package.damaged("it lacks " + name);
    }
    if (status.encryption_method != ZIP_EM_NONE) package.damaged(name + " is encrypted");
    left_ = status.size;
    require_unpacked(left_, package.source_);
    require_unpacked(package.unpacked_ + left_, package.source_);
    file_.reset(zip_fopen_index(package.archive_.get(), status.index, 0));
    if (!file_) package.damaged(zip_strerror(package.archive_.get()));
  }

  void require_piece(std::size_t bytes, std::size_t limit) const {
    if (bytes <= limit) return;
    throw InputError(fmt::format(
        "{}: one piece of {} unpacks to more than the limit of {} MB; save the sheet as CSV",
        package_.source_, printable(name_), limit / 1'000'000));
  }

  /// Appends a block. Returns false at the end.
  bool append_to(std::string& held) {
    const std::size_t size = held.size();
    require_piece(size, max_xml_piece_bytes);
    held.resize(size + block_bytes);
    const zip_int64_t count = zip_fread(file_.get(), held.data() + size, block_bytes);
    if (count < 0) package_.damaged(fmt::format("{}: {}", name_, zip_file_strerror(file_.get())));
    if (std::cmp_greater(count, left_)) package_.damaged(name_ + " is larger than it declares");
    left_ -= count;
    package_.unpacked_ += count;
    held.resize(size + count);
    return count > 0;
  }

 private:
  Package& package_;
  std::string name_;
  std::unique_ptr<zip_file_t, int (*)(zip_file_t*)> file_{nullptr, zip_fclose};
  std::size_t left_ = 0;
};

Package::Package(std::string_view bytes, std::string_view source)
    : source_(source), archive_(open_archive(source_of(bytes), ZIP_RDONLY), zip_discard) {
  if (!archive_) damaged("the file may be cut short");
}

void Package::damaged(std::string_view how) const {
  throw InputError(fmt::format(
      "{}: a damaged workbook ({}); copy it again, or open it and save it as .xlsx or CSV", source_,
      printable(how)));
}

void Package::require_parsed(const pugi::xml_parse_result& result, const std::string& part) const {
  if (!result) damaged(fmt::format("{}: {}", part, result.description()));
}

bool Package::has(const std::string& part) const {
  return zip_name_locate(archive_.get(), part.c_str(), ZIP_FL_NOCASE) >= 0;
}

pugi::xml_document Package::load(const std::string& part) {
  std::string xml;
  for (Part reader(*this, part); reader.append_to(xml);) continue;
  pugi::xml_document document;
  require_parsed(document.load_buffer(xml.data(), xml.size(), parse_options), part);
  return document;
}

pugi::xml_document Package::stream(const std::string& part, std::string_view list,
                                   std::string_view item,
                                   const std::function<bool(pugi::xml_node)>& visit) {
  const auto visit_all = [&](pugi::xml_node parent) {
    return std::ranges::all_of(parent.children(), [&](pugi::xml_node node) {
      return local(node.name()) != item || visit(node);
    });
  };
  // Whole items are cut out of xml as they arrive, so that what stays is a small, valid document.
  std::string xml, opening, closing;
  std::size_t first = none;  // where the items begin
  bool closed = false;
  pugi::xml_document document;
  Part reader(*this, part);
  for (std::size_t seen = 0; reader.append_to(xml); seen = xml.size()) {
    std::size_t fresh = seen - std::min<std::size_t>(seen, 100);  // a tag may span two blocks
    if (first == none) {
      const std::size_t name = xml.find(list, fresh);
      const std::size_t end = xml.find('>', name);
      if (end == none) continue;
      const std::size_t begin = xml.rfind('<', name) + 1;
      const std::string prefix = xml.substr(begin, name - begin);
      opening = fmt::format("<{}{}", prefix, item);
      closing = fmt::format("</{}{}", prefix, list);
      closed = xml[end - 1] == '/';
      first = end + 1;
    }
    fresh = std::max(fresh, first);
    closed = closed || ::memmem(&xml[fresh], xml.size() - fresh, closing.data(), closing.size());
    if (!closed) reader.require_piece(xml.size() - first, max_xml_item_bytes);
    const std::size_t last = closed ? none : last_start(xml, opening, fresh);
    if (last == none) continue;
    require_parsed(document.load_buffer(&xml[first], last - first,
                                        parse_options | pugi::parse_fragment, pugi::encoding_utf8),
                   part);
    if (!visit_all(document)) return {};
    xml.erase(first, last - first);
  }
  require_parsed(document.load_buffer(xml.data(), xml.size(), parse_options), part);
  const pugi::xml_node root = document.document_element();
  if (!visit_all(local(root.name()) == list ? root : child(root, list))) return {};
  return document;
}

std::string pack(const std::vector<NamedPart>& parts) {
  constexpr zip_uint16_t first_dos_date = (1 << 5) | 1;  // 1 January 1980
  constexpr zip_uint32_t fast_level = 2;
  const auto require = [](bool done) {
    if (!done) throw std::runtime_error("cannot pack the workbook");
  };
  const Source memory = source_of({});
  std::unique_ptr<zip_t, void (*)(zip_t*)> archive(open_archive(memory, ZIP_TRUNCATE), zip_discard);
  require(archive != nullptr);
  for (const auto& [name, bytes] : parts) {
    const Source source = source_of(bytes);
    const zip_int64_t index = zip_file_add(archive.get(), name.c_str(), source.get(), 0);
    require(index >= 0);
    zip_source_keep(source.get());
    require(zip_set_file_compression(archive.get(), index, ZIP_CM_DEFLATE, fast_level) == 0 &&
            zip_file_set_dostime(archive.get(), index, 0, first_dos_date, 0) == 0);
  }
  require(zip_close(archive.get()) == 0);
  std::ignore = archive.release();
  zip_stat_t status;
  require(zip_source_stat(memory.get(), &status) == 0 && zip_source_open(memory.get()) == 0);
  std::string bytes(status.size, '\0');
  require(zip_source_read(memory.get(), bytes.data(), bytes.size()) == std::ssize(bytes));
  return bytes;
}

}  // namespace remelt::io::xlsx
