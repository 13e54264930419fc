#pragma once

#include <functional>
#include <span>
#include <string>
#include <vector>

#include "io/write/sink.hpp"
#include "wayfield/export.hpp"
#include "wayfield/places.hpp"

namespace wayfield::cli {

/// A matrix with its places.
struct Table {
  std::vector<Place> starts;
  std::vector<Place> goals;
  std::vector<double> costs{};
  bool names_asked = false;

  [[nodiscard]] std::span<const double> row(std::size_t start) const {
    return std::span(costs).subspan(start * goals.size(), goals.size());
  }
};

/// As CSV, with headings if names were asked for, or if any place has one or is no point.
void write_lines(const Table& table, const std::function<void(std::string_view)>& write);

void write_table(io::Sink& file, const Table& table, FileFormat format);

}  // namespace wayfield::cli
