#include "output/matrix_files.hpp"

#include <algorithm>

#include "flags/place_flags.hpp"
#include "io/text/message.hpp"
#include "io/write/layer_text.hpp"
#include "io/write/raster.hpp"

namespace wayfield::cli {
namespace {

std::string heading_of(const Place& place) {
  if (!place.is_point || !place.name.empty()) return io::csv_text(label_of(place));
  return io::csv_text(io::concat("(", written_text(place, ", "), ")"));
}

}  // namespace

void write_lines(const Table& table, const std::function<void(std::string_view)>& write) {
  const auto is_named = [](const Place& place) { return !place.name.empty() || !place.is_point; };
  const bool headed = table.names_asked || std::ranges::any_of(table.starts, is_named) ||
                      std::ranges::any_of(table.goals, is_named);
  std::string line;
  if (headed) {
    for (const Place& goal : table.goals) line += "," + heading_of(goal);
    write(line + "\n");
  }
  for (std::size_t start = 0; start < table.starts.size(); ++start) {
    line = headed ? heading_of(table.starts[start]) + "," : "";
    for (const double cost : table.row(start)) line += io::concat(cost, ",");
    line.back() = '\n';
    write(line);
  }
}

void write_table(io::Sink& file, const Table& table, FileFormat format) {
  if (format == FileFormat::csv) return write_lines(table, [&](auto line) { file.write(line); });
  const auto fill_row = [&](std::size_t y, std::span<double> row) {
    std::ranges::copy(table.row(y), row.begin());
  };
  io::write_numbers(
      file, {table.goals.size(), table.starts.size(), io::NumberType::float64, fill_row}, format);
}

}  // namespace wayfield::cli
