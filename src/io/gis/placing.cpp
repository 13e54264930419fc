#include "io/gis/placing.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>
#include <variant>

#include "io/gis/interpret.hpp"
#include "io/gis/module.hpp"
#include "io/large_vector.hpp"
#include "io/placed.hpp"

namespace wayfield::io {
namespace {

namespace fs = std::filesystem;

/// Turns a raster whose rows each hold one x into one with north up and west on the left.
class Upright {
 public:
  explicit Upright(const Extent& extent)
      : stored_(extent), flips_x_(extent.frame->row.x < 0), flips_y_(extent.frame->column.y > 0) {}

  [[nodiscard]] Extent extent() const {
    Frame frame = *stored_.frame;
    frame.origin = placed(frame, {flips_y_ ? stored_.width : 0.0, flips_x_ ? stored_.height : 0.0});
    frame.column = {std::abs(stored_.frame->row.x), 0};
    frame.row = {0, -std::abs(stored_.frame->column.y)};
    return {stored_.height, stored_.width, frame};
  }

  template <class T>
  void turn(std::vector<T>& values) const {
    const auto width = static_cast<std::size_t>(stored_.height);
    const auto height = static_cast<std::size_t>(stored_.width);
    std::vector<T> turned = large_vector<T>(values.size());
    for (std::size_t y = 0; y < height; ++y) {
      for (std::size_t x = 0; x < width; ++x) {
        turned.push_back(
            values[(flips_x_ ? width - 1 - x : x) * height + (flips_y_ ? height - 1 - y : y)]);
      }
    }
    values = std::move(turned);
  }
  void turn(std::monostate /*none*/) const {}

 private:
  Extent stored_;
  bool flips_x_;
  bool flips_y_;
};

}  // namespace

void place_on_earth(Gdal& gdal, const Source& source, const LoadOptions& options,
                    const RasterFacts& facts, const std::function<Values()>& read,
                    Reading& reading) {
  Placement placement = locate_cells(source, facts, options, gdal);
  if (!placement.extent.frame && !options.crs.empty()) {
    source.fail("does not say where its cells lie, so `crs` has nothing to name");
  }
  std::optional<Upright> upright;
  if (placement.x_first && placement.extent.frame && placement.extent.frame->column.x == 0) {
    placement.extent = upright.emplace(placement.extent).extent();
    reading.set_size(source, placement.extent.width, placement.extent.height);
  }
  set_ground(source, facts, placement, options, gdal, reading);
  if (!read) return;
  reading.numbers = read();
  if (upright) std::visit([&](auto& values) { upright->turn(values); }, reading.numbers);
  decode_values(source, facts, placement, options, reading);
}

bool has_world_file(const Source& source) {
  constexpr std::array kPictures = {".png", ".pgm", ".bmp", ".gif", ".jpg", ".jpeg"};
  const std::string own = source.extension();
  if (source.path().empty() || std::ranges::count(kPictures, own) == 0) return false;
  std::error_code ignored;
  const auto is_beside = [&](std::string extension) {
    fs::path file = source.path();
    if (fs::is_regular_file(file.replace_extension(extension), ignored)) return true;
    for (char& c : extension) c = c == '.' ? c : static_cast<char>(c - 'a' + 'A');
    return fs::is_regular_file(file.replace_extension(extension), ignored);
  };
  // Such as .pgw or .pngw.
  const std::array<std::string, 3> extensions{{{'.', own[1], own.back(), 'w'}, own + "w", ".wld"}};
  return std::ranges::any_of(extensions, is_beside) ||
         fs::is_regular_file(source.path().string() + ".aux.xml", ignored);
}

void place_image(Source& source, const LoadOptions& options, bool with_numbers, Reading& reading) {
  if (!has_world_file(source)) return;
  with_gdal(source.name(), [&](Gdal& gdal) {
    const auto raster = gdal.open_raster(gis_file(source), 1);
    reading.files = raster->files;
    const std::function<Values()> read = [&] {
      return raster->read({0, 0, raster->facts.extent.width, raster->facts.extent.height});
    };
    place_on_earth(gdal, source, options, raster->facts, with_numbers ? read : nullptr, reading);
  });
}

}  // namespace wayfield::io
