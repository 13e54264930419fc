// wayfield_bench [FOLDER] [--benchmark_filter=REGEX]
// Prints a table of speeds, and leaves a plot of them beside itself as bench.svg.

#include <benchmark/benchmark.h>

#include <filesystem>
#include <fstream>
#include <iostream>
#include <stdexcept>

#include "contest.hpp"
#include "courses.hpp"
#include "report.hpp"

int main(int argc, char** argv) try {
  using namespace wayfield::bench;
  benchmark::Initialize(&argc, argv);
  if (argc > 2)
    throw std::invalid_argument("usage: wayfield_bench [FOLDER] [--benchmark_filter=REGEX]");
  if (argc == 2) use_folder(argv[1]);
  enter_programmes();
  benchmark::RunSpecifiedBenchmarks();

  std::cout << '\n';
  write_table(std::cout, results());
  const auto plot_file = std::filesystem::path(argv[0]).replace_filename("bench.svg");
  std::ofstream plot(plot_file);
  write_plot(plot, results());
  if (plot.flush()) std::cout << "\nThe plot is in " << plot_file.string() << '\n';
  return any_answers_differed() ? 1 : 0;
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 2;
}
