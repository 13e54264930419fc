#include "io/write/corner_table.hpp"

#include <algorithm>
#include <array>
#include <vector>

#include "base/access.hpp"
#include "io/text/message.hpp"
#include "io/write/file_formats.hpp"
#include "io/write/output_file.hpp"
#include "io/write/raster.hpp"
#include "search/field_data.hpp"
#include "wayfield/error.hpp"

namespace wayfield {

void io::write_corners(Sink& file, FileFormat format, const Field& field, const Work& work) {
  if (!field) throw Error(concat("there is no field to write (", name(field.status()), ")"));
  if (field.directions().empty() || !detail::Access::inside(field)->legs) {
    throw Error("a field has corners only if `moves` is any, and it keeps its `directions`");
  }
  const Rect bounds = field.bounds();
  const detail::Lattice& lattice = detail::Access::inside(field)->lattice;
  std::vector<std::array<double, 6>> rows;
  for (int y = bounds.y; y < bounds.y + bounds.height; ++y) {
    for (int x = bounds.x; x < bounds.x + bounds.width; ++x) {
      const std::optional<Point> corner = field.corner({x, y});
      if (!corner) continue;
      if (!lattice.volume) {
        rows.push_back({1.0 * x, 1.0 * y, corner->x, corner->y});
        continue;
      }
      const Voxel at = lattice.voxel_of({x, y});
      const int floor = field.link({x, y}) ? lattice.voxel_of({0, int(corner->y)}).z : at.z;
      rows.push_back({1.0 * x, 1.0 * at.y, 1.0 * at.z, corner->x,
                      corner->y - floor * lattice.floor_rows, 1.0 * floor});
    }
    if (work.progress) work.progress(static_cast<double>(y + 1 - bounds.y) / bounds.height);
  }
  const auto fill_row = [&](std::size_t i, std::span<double> row) {
    std::copy_n(rows[i].begin(), row.size(), row.begin());
  };
  if (format == FileFormat::csv)
    file.write(lattice.volume ? "x,y,z,corner_x,corner_y,corner_z\n" : "x,y,corner_x,corner_y\n");
  write_numbers(file, {lattice.volume ? 6U : 4U, rows.size(), NumberType::float64, fill_row},
                format);
}

void save_corners(const Field& field, const std::filesystem::path& file, const Work& work) {
  const FileFormat format = io::format_of(file.string(), io::kTableFormats, "save_corners");
  io::OutputFile output(file);
  io::write_corners(output, format, field, work);
  output.commit();
}

}  // namespace wayfield
