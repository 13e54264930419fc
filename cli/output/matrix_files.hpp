#pragma once

#include <functional>
#include <span>
#include <string>
#include <vector>

#include "flags/place_flags.hpp"
#include "io/write/output_file.hpp"

namespace wayfield::cli {

/// A matrix with its places.
struct Table {
  std::vector<Place> starts;
  std::vector<Place> goals;
  std::vector<double> costs{};

  [[nodiscard]] std::span<const double> row(std::size_t start) const {
    return std::span(costs).subspan(start * goals.size(), goals.size());
  }
};

/// As CSV, with headings if any place has a name.
void write_lines(const Table& table, const std::function<void(std::string_view)>& write);

struct TableFormat {
  std::string_view extension;
  void (*write)(io::OutputFile& file, const Table& table);
};

/// By the file's extension.
[[nodiscard]] const TableFormat& table_format(const std::string& path);

}  // namespace wayfield::cli
