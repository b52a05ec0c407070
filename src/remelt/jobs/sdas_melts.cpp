#include "remelt/jobs/sdas_melts.hpp"

#include <fmt/format.h>

#include "remelt/jobs/heats_input.hpp"

namespace remelt::jobs {

io::Records reference_melts() {
  TableBuilder melt;
  melt.text("heat", "reference");
  for (const Element& element : elements)
    melt.number(element.symbol, cast::reference_melt.*element.content);
  return {
      .source = "the reference melt",
      .table = melt.finish(),
      .lines = {1},
      .notes = {"No melt is given, so the reference melt is assumed: give yours with --melts."}};
}

void note_strengths(Result& result, const model::SdasModel& model) {
  if (!model.strengths[0] && !model.strengths[1]) return;
  result.notes.emplace_back(
      "Strengths follow from SDAS alone, and hold only for the alloy and heat treatment of the "
      "model's tests.");
}

std::string strength_refusal(const model::SdasModel& model, const model::MeltSdas& melt) {
  return model.strengths[0] || model.strengths[1] ? model.tested.objection(melt.composition()) : "";
}

std::string untested_note(const model::SdasModel& model, double finest, double coarsest) {
  std::string note;
  for (std::size_t i = 0; i < model.strengths.size(); ++i) {
    const std::optional<model::HallPetch>& relation = model.strengths[i];
    if (relation && (finest < relation->finest || coarsest > relation->coarsest)) {
      model::append_note(
          note, fmt::format("{} was tested only at an SDAS of {:.3g} to {:.3g} um",
                            model::strength_names[i], relation->finest, relation->coarsest));
    }
  }
  return note;
}

std::vector<std::string> for_each_melt(
    Result& result, const io::Records& melts, const model::SdasModel& model,
    const std::function<void(std::size_t row, const model::MeltSdas&, model::RowReader&)>& work,
    const Control& control) {
  const model::MeltColumns columns(melts);
  std::vector<std::optional<model::Melt>> read(melts.table.rows());
  std::vector<std::string> notes(read.size());
  parallel_for(
      read.size(),
      [&](std::size_t row) {
        model::RowReader reader(melts, row);
        const model::Melt melt = columns.read(reader);
        if (reader.fault().empty()) {
          const model::MeltSdas laws(melt, model.law);
          work(row, laws, reader);
          notes[row] = laws.notes();
        }
        if (reader.fault().empty()) {
          read[row] = melt;
        } else {
          notes[row] = reader.fault();
        }
      },
      control, "Correcting for each melt");

  result.facts.emplace_back("model", model.name);
  result.facts.emplace_back("law", std::string(name_of(model.law)));
  result.notes.insert(result.notes.end(), melts.notes.begin(), melts.notes.end());
  if (!model.notice.empty()) result.notes.push_back(model.notice);
  std::vector<model::Melt> sound;
  std::vector<std::string> faults;
  for (std::size_t row = 0; row < read.size(); ++row) {
    if (read[row]) {
      sound.push_back(*read[row]);
    } else {
      faults.push_back(notes[row]);
    }
  }
  if (const auto note = model::absence_note(sound)) result.notes.push_back(*note);
  note_faults(result, melts.source, faults, read.size());
  return notes;
}

}  // namespace remelt::jobs
