#include "io/write/field_files.hpp"

#include <algorithm>
#include <cmath>
#include <list>

#include "io/gis/module.hpp"
#include "io/text/message.hpp"
#include "io/write/file_formats.hpp"
#include "io/write/layer_files.hpp"
#include "io/write/layer_text.hpp"
#include "io/write/raster.hpp"
#include "wayfield/error.hpp"

namespace wayfield {
namespace {

io::Raster raster_like(const Grid& grid, io::NumberType type = io::NumberType::float64) {
  return {.width = std::size_t(grid.width()),
          .height = std::size_t(grid.rows()),
          .type = type,
          .floors = grid.is_volume() ? std::size_t(grid.depth()) : 0};
}

}  // namespace

io::Raster io::raster_of(const Field& field, const Grid& grid, FieldRaster kind) {
  require_raster(field, grid, kind);
  const auto row_at = [width = grid.width()](std::size_t y) { return Rect(0, int(y), width, 1); };
  Raster raster = raster_like(grid);
  if (kind == FieldRaster::costs) {
    raster.highest = field.max_cost();
    raster.lowest = field.min_cost();
    raster.fill_row = [&field, row_at](std::size_t y, std::span<double> row) {
      std::ranges::copy(field.costs_in(row_at(y)), row.begin());
    };
  } else if (kind == FieldRaster::directions) {
    raster.type = io::NumberType::uint8;
    raster.fill_row = [&field, row_at](std::size_t y, std::span<double> row) {
      std::ranges::copy(field.directions_in(row_at(y)), row.begin());
    };
  } else {
    raster.type = io::NumberType::int32;
    raster.fill_row = [bounds = field.bounds(), nearest = field.nearest()](std::size_t y,
                                                                           std::span<double> row) {
      std::ranges::fill(row, -1);
      if (!bounds.contains({bounds.x, int(y)})) return;
      std::copy_n(&nearest[(y - bounds.y) * bounds.width], bounds.width, &row[bounds.x]);
    };
  }
  return raster;
}

io::Raster io::raster_of(std::span<const double> values, Rect bounds, const Grid& grid) {
  require_on_grid(values, bounds, grid);
  Raster raster = raster_like(grid);
  raster.highest = 0;
  for (const double value : values) {
    if (!std::isfinite(value)) continue;
    raster.highest = std::max(raster.highest, value);
    raster.lowest = std::min(raster.lowest, value);
  }
  raster.fill_row = [values, bounds](std::size_t y, std::span<double> row) {
    std::ranges::fill(row, kInfinity);
    if (!bounds.contains({bounds.x, int(y)})) return;
    std::copy_n(&values[(y - bounds.y) * bounds.width], bounds.width, &row[bounds.x]);
  };
  return raster;
}

io::Raster io::raster_of_counts(std::span<const std::int32_t> counts, const Grid& grid,
                                FileFormat format) {
  const std::int32_t none = is_geotiff(format) ? -1 : 0;
  Raster raster = raster_like(grid, NumberType::int32);
  raster.fill_row = [counts, none](std::size_t y, std::span<double> row) {
    std::ranges::replace_copy(counts.subspan(y * row.size(), row.size()), row.begin(), 0, none);
  };
  return raster;
}

void io::require_on_grid(std::span<const double> values, Rect bounds, const Grid& grid) {
  if (std::min({bounds.x, bounds.y, bounds.width, bounds.height}) < 0 ||
      bounds.width > grid.width() - bounds.x || bounds.height > grid.rows() - bounds.y ||
      values.size() != std::size_t(bounds.width) * bounds.height) {
    throw Error(
        "the bounds must lie on the grid, and there must be a number for each of their cells");
  }
}

void io::require_raster(const Field& field, const Grid& grid, FieldRaster kind) {
  if (!field) throw Error(io::concat("there is no field to write (", name(field.status()), ")"));
  const Rect bounds = field.bounds();
  if (bounds.x + bounds.width > grid.width() || bounds.y + bounds.height > grid.rows()) {
    throw Error("the field is of another grid");
  }
  if (kind != FieldRaster::costs && field.directions().empty()) {
    throw Error(
        "the field has only costs, since it has a heading or a turn rule such as `turn_cost`, or "
        "left out `directions`");
  }
}

std::vector<std::string> geotiff_side_suffixes() {
  return {".aux.xml", ".ovr", ".OVR", ".ovr.aux.xml", ".msk", ".MSK", ".msk.ovr"};
}

std::vector<io::Companion> io::companions_of(const std::string& geotiff, MapView map,
                                             std::span<const std::string> categories) {
  std::string beside;
  if (map.frame != nullptr && !map.frame->crs.empty()) {
    with_gdal(geotiff, [&](Gdal& gdal) { beside = gdal.crs_beside_geotiff(map.frame->crs); });
  }
  if (!std::ranges::all_of(categories, &std::string::empty)) {
    std::string band = "  <PAMRasterBand band=\"1\">\n    <CategoryNames>\n";
    for (const std::string& name : categories)
      band += "      <Category>" + xml_text(name) + "</Category>\n";
    if (beside.empty()) beside = "<PAMDataset>\n</PAMDataset>\n";
    beside.insert(beside.rfind("</"), band + "    </CategoryNames>\n  </PAMRasterBand>\n");
  }
  // GDAL looks beside the name that it is given, and through a link the file has two.
  std::vector<std::string> names = {geotiff};
  if (std::filesystem::is_symlink(geotiff)) names.push_back(target_of(geotiff).string());
  std::vector<Companion> companions;
  for (const std::string& path : names) {
    for (const std::string& suffix : geotiff_side_suffixes()) {
      companions.push_back({path + suffix, suffix == ".aux.xml" ? beside : ""});
    }
  }
  return companions;
}

void io::write_raster(OutputFile& file, FileFormat format, Raster numbers, MapView map,
                      const Work& work) {
  numbers.threads = work.threads;
  if (work.progress) {
    numbers.fill_row = [&, fill = std::move(numbers.fill_row)](std::size_t y,
                                                               std::span<double> row) {
      fill(y, row);
      work.progress(static_cast<double>(y) / map.grid.rows());
    };
  }
  if (!is_geotiff(format)) return write_numbers(file, numbers, format);
  check_layer_file(file.name(), format, map, {});
  const auto frame = map.frame != nullptr ? std::optional(*map.frame) : std::nullopt;
  // A TIFF is not written in order, so one for a pipe is first made in memory.
  const std::string draft = file.draft().string();
  with_gdal(file.name(),
            [&](Gdal& gdal) { file.write(gdal.write_geotiff(draft, numbers, frame)); });
}

void io::save_raster(Raster numbers, MapView map, const std::filesystem::path& file,
                     FileFormat format, const Work& work, std::span<const std::string> categories) {
  std::list<io::OutputFile> outputs;
  write_raster(outputs.emplace_back(file), format, std::move(numbers), map, work);
  std::vector<io::Companion> companions;
  if (io::is_geotiff(format) && !outputs.front().is_stream()) {
    companions = io::companions_of(file.string(), map, categories);
  }
  for (const auto& [path, content] : companions) {
    if (!content.empty()) outputs.emplace_back(path).write(content);
  }
  for (io::OutputFile& output : outputs) output.stage();
  for (io::OutputFile& output : outputs) output.commit();
  for (const auto& [path, content] : companions) {
    if (content.empty()) io::remove_outdated(path);
  }
}

void save_field(const Field& field, MapView map, const std::filesystem::path& file,
                FieldRaster raster, const Work& work, std::span<const std::string> names) {
  const FileFormat format = io::format_of(file.string(), io::kRasterFormats, "save_field");
  io::save_raster(io::raster_of(field, map.grid, raster), map, file, format, work,
                  raster == FieldRaster::nearest ? names : names.first(0));
}

void save_raster(std::span<const double> values, Rect bounds, MapView map,
                 const std::filesystem::path& file, const Work& work) {
  const FileFormat format = io::format_of(file.string(), io::kRasterFormats, "save_raster");
  io::save_raster(io::raster_of(values, bounds, map.grid), map, file, format, work);
}

}  // namespace wayfield
