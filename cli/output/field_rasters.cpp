#include "output/field_rasters.hpp"

#include <algorithm>

#include "io/text/message.hpp"
#include "terminal/progress.hpp"

namespace wayfield::cli {

FillRow rows_of_costs(const Field& field) {
  return [&field](int y, std::span<double> row) {
    std::ranges::copy(field.costs_in({0, y, static_cast<int>(row.size()), 1}), row.begin());
  };
}

FillRow rows_of_directions(const Field& field) {
  return [&field](int y, std::span<double> row) {
    std::ranges::copy(field.directions_in({0, y, static_cast<int>(row.size()), 1}), row.begin());
  };
}

FillRow rows_of_nearest(const Field& field) {
  return [bounds = field.bounds(), nearest = field.nearest()](int y, std::span<double> row) {
    std::ranges::fill(row, -1);
    if (!bounds.contains({bounds.x, y})) return;
    const std::size_t first = static_cast<std::size_t>(y - bounds.y) * bounds.width;
    std::copy_n(&nearest[first], bounds.width, &row[bounds.x]);
  };
}

void RasterOutput::write(const Field& field, const Map& map, double highest,
                         unsigned threads) const {
  const auto width = static_cast<std::size_t>(map.grid.width());
  const auto height = static_cast<std::size_t>(map.grid.height());
  Progress progress("writing " + io::printable(path));
  const FillRow copy_row = rows_of(field);
  const auto fill_row = [&](std::size_t y, std::span<double> row) {
    copy_row(static_cast<int>(y), row);
    progress.update(static_cast<double>(y) / static_cast<double>(height));
  };
  format->write(*file, {width, height, type, fill_row, highest, threads}, map);
}

}  // namespace wayfield::cli
