#include "remelt/jobs/sdas_melts.hpp"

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
