#include "output/matrix_files.hpp"

#include <algorithm>
#include <cmath>

#include "io/text/message.hpp"
#include "io/write/raster.hpp"

namespace wayfield::cli {
namespace {

/// A CSV field that a terminal and a spreadsheet both show as text.
std::string heading_of(const Place& place) {
  std::string text = io::printable(place.name);
  if (text.empty()) text = io::concat("(", place.written.x, ", ", place.written.y, ")");
  // Where semicolons part the fields, a spreadsheet splits at them even inside these quotes.
  for (std::size_t at = 0; at < text.size(); at = std::min(text.find(';', at), text.size()) + 1) {
    const std::size_t first = text.find_first_not_of(" \"", at);
    const bool formula =
        first < text.size() && std::string_view("=+-@").find(text[first]) != text.npos;
    if (formula && !std::isfinite(io::parse_number(text).value_or(kInfinity))) text.insert(at, "'");
  }
  if (text.find_first_of(",;\"") == std::string::npos) return text;
  std::string quoted = "\"";
  for (const char c : text) quoted.append(c == '"' ? 2 : 1, c);
  return quoted + '"';
}

}  // namespace

void write_lines(const Table& table, const std::function<void(std::string_view)>& write) {
  const auto is_named = [](const Place& place) { return !place.name.empty(); };
  const bool headed =
      std::ranges::any_of(table.starts, is_named) || std::ranges::any_of(table.goals, is_named);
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
