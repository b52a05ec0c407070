// Prints Rp0.2 and Rm of each heat in a file, as `remelt predict` does.
#include <exception>
#include <iostream>

#include "remelt/io/render.hpp"
#include "remelt/jobs/predict.hpp"
#include "remelt/model/parameter_file.hpp"

int main(int argc, char** argv) {
  if (argc != 2) {
    std::cerr << "usage: predict_heats HEATS.csv\n";
    return 2;
  }
  try {
    const remelt::model::StrengthModel physics{.parameters = remelt::model::built_in_parameters()};
    const remelt::Result result =
        remelt::jobs::predict({remelt::io::read_records(argv[1])}, physics);
    std::cout << remelt::io::render(result, remelt::io::Format::csv);
    return result.failed_rows == 0 ? 0 : 1;
  } catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 2;
  }
}
