#include "remelt/jobs/sdas_request.hpp"

#include <fmt/format.h>

#include "remelt/core/error.hpp"
#include "remelt/io/layout.hpp"
#include "remelt/io/number_text.hpp"
#include "remelt/io/vocabulary.hpp"
#include "remelt/jobs/sdas_field_input.hpp"
#include "remelt/jobs/sdas_pictures.hpp"
#include "remelt/jobs/sdas_table.hpp"

namespace remelt::jobs {
namespace {

void refuse_if(bool given, std::string_view option, std::string_view use) {
  if (given) throw InputError(fmt::format("{} is for {}: leave it out here", option, use));
}

bool describes_melt(const std::string& name) {
  const io::KnownColumn* column = io::meaning_of(name).column;
  return column != nullptr && (column->is_element || column->name == "heat");
}

/// The one constant that a field takes [K].
std::optional<double> range_among(const io::ReadOptions& options) {
  std::optional<double> range;
  for (const auto& [name, value] : options.constants) {
    refuse_if(!io::same_header(name, "range_K"), "--set of anything but an element or range_K",
              "a table");
    range = io::parse_number(value);
    if (!range || *range <= 0 || *range > 300) {
      throw InputError("--set range_K: give the liquidus less the solidus, in K, up to 300");
    }
  }
  return range;
}

class Job {
 public:
  Job(SdasRequest& request, const model::SdasModel& model, const Control& control)
      : request_(request),
        model_(model),
        control_(control),
        for_file_{.sheet = request.reading.sheet, .every_row = request.reading.every_row} {
    for (const auto& map : request.reading.renamed) {
      (request.melts && describes_melt(map.second) ? for_melts_ : for_file_).renamed.push_back(map);
    }
    for (const auto& set : request.reading.constants) {
      (describes_melt(set.first) ? for_melts_ : for_file_).constants.push_back(set);
    }
  }

  Result run() {
    auto file = read_sdas_input(std::move(request_.file.bytes), request_.file.source, for_file_,
                                for_melts_);
    auto* const table = std::get_if<io::Records>(&file);
    const bool is_curve = table != nullptr && is_cooling_curve(*table);
    refuse_if(!is_curve && !request_.probe.empty(), "--probe", "a cooling curve");
    if (table == nullptr) return of_field(std::get<io::MeshField>(std::move(file)));
    refuse_if(!request_.array.empty(), "--array", "a field");
    refuse_if(request_.limit_um.has_value(), "--limit", "a field");
    if (!is_curve) return of_sections(*table);
    return sdas_of_curve(*table, request_.probe, melts(), model_, control_, request_.pictures);
  }

 private:
  io::Records melts(const io::MeshField* field = nullptr) {
    if (!request_.melts) return implied_melt(field, for_melts_);
    return read_melts(std::move(request_.melts->bytes), request_.melts->source, for_melts_);
  }

  Result of_sections(io::Records& table) {
    const bool has_melts = request_.melts.has_value();
    if (request_.amend_table) request_.amend_table(table);
    if (!has_elements(table)) {
      return sdas_of_table(sections_with_melts(table, melts(), has_melts), model_, control_);
    }
    refuse_if(has_melts, "--melts", "a file that holds no elements");
    return sdas_of_table(table, model_, control_);
  }

  Result of_field(io::MeshField field) {
    SdasFieldOptions options{.choice = {request_.array, for_file_.renamed},
                             .limit_um = request_.limit_um,
                             .range = range_among(for_file_),
                             .pictures = request_.pictures};
    const io::Records given = melts(&field);
    const std::optional<io::FieldFormat> named = io::field_format_of(request_.output);
    if (request_.add_to_folder) {
      const std::string extension = field.lattice ? "vti" : field.count(true) > 0 ? "vtu" : "csv";
      options.format = io::field_format_of("sdas." + extension).value_or(options.format);
      options.store = [&, extension](std::size_t row, const io::FileContent& content) {
        std::string name = fmt::format("sdas_{:03}.{}", row + 1, extension);
        request_.add_to_folder(name, content);
        return name;
      };
    } else if (named && given.table.rows() == 1) {
      options.format = *named;
      options.store = [&](std::size_t, const io::FileContent& content) {
        request_.write_output(content);
        return request_.output;
      };
    } else if (named && named != io::FieldFormat::csv) {
      throw InputError(fmt::format("-o {} holds one melt, but there are {}: name a folder",
                                   request_.output, given.table.rows()));
    }
    Result result = sdas_of_field(std::move(field), given, model_, options, control_);
    if (named && !options.store) {
      result.notes.emplace_back("-o gets the summary; a folder would get each melt's field.");
    }
    return result;
  }

  SdasRequest& request_;
  const model::SdasModel& model_;
  const Control& control_;
  io::ReadOptions for_file_;
  io::ReadOptions for_melts_;
};

}  // namespace

model::SdasModel with_law(std::optional<model::SdasModel> trained, const std::string& source,
                          const std::string& law) {
  if (!trained)
    return law.empty() ? model::SdasModel() : model::SdasModel{.law = cast::sdas_law_named(law)};
  if (!law.empty() && cast::sdas_law_named(law) != trained->law) {
    throw InputError(fmt::format("{} corrects the law {}, not {}: leave out --law", source,
                                 name_of(trained->law), law));
  }
  return std::move(*trained);
}

Result sdas(SdasRequest request, const model::SdasModel& model, const Control& control) {
  Result result = Job(request, model, control).run();
  if (request.pictures != nullptr) request.pictures->push_back(spacings_picture(result.rows));
  return result;
}

}  // namespace remelt::jobs
