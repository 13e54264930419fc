#include "output/matrix_files.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "io/text/message.hpp"
#include "io/write/raster.hpp"
#include "output/extensions.hpp"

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

void write_csv(io::OutputFile& file, const Table& table) {
  write_lines(table, [&](std::string_view line) { file.write(line); });
}

template <auto write>
void numbers_only(io::OutputFile& file, const Table& table) {
  write(file, {table.goals.size(), table.starts.size(), io::NumberType::float64,
               [&](std::size_t y, std::span<double> row) {
                 std::ranges::copy(table.row(y), row.begin());
               }});
}

constexpr std::array kTableFormats = {
    TableFormat{".csv", write_csv},
    TableFormat{".json", numbers_only<io::write_json>},
    TableFormat{".npy", numbers_only<io::write_npy>},
};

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

const TableFormat& table_format(const std::string& path) {
  return format_for("--output", path, kTableFormats);
}

}  // namespace wayfield::cli
