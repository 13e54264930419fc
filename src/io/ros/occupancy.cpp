#include "io/ros/occupancy.hpp"

#include <cmath>

#include "io/images/image.hpp"
#include "io/ros/settings.hpp"
#include "io/side_file.hpp"

namespace wayfield::io {
namespace {

using Mode = RosSettings::Mode;

std::uint8_t occupancy_of(double shade, double white, const RosSettings& settings) {
  if (settings.mode == Mode::raw) {
    const double percent = std::round(shade / white * 255);
    return percent <= kOccupied ? static_cast<std::uint8_t>(percent) : kUnknownSpace;
  }
  const double darkness = (settings.negate ? shade : white - shade) / white;
  if (darkness >= settings.occupied_thresh) return kOccupied;
  if (darkness <= settings.free_thresh) return 0;
  if (settings.mode == Mode::trinary) return kUnknownSpace;
  const double span = settings.occupied_thresh - settings.free_thresh;
  return static_cast<std::uint8_t>(std::rint((darkness - settings.free_thresh) / span * 100));
}

/// Rows count down from the top of the image, and the origin is at its bottom.
Frame frame_of(const RosSettings& settings, double rows) {
  const double along = settings.resolution * std::cos(settings.yaw);
  const double across = settings.resolution * std::sin(settings.yaw);
  return {.origin = {settings.origin.x - rows * across, settings.origin.y + rows * along},
          .column = {along, across},
          .row = {across, -along},
          .unit = "m"};
}

}  // namespace

std::vector<std::uint8_t> read_occupancy(Source& source, Reading& reading) {
  const RosSettings settings = read_ros_settings(source);
  const Image image =
      read_side_file(source, settings.image_line, "image", settings.image, [&](Source& file) {
        reading.files.push_back(file.path().string());
        return decode_image(file, reading);
      });
  reading.frame = frame_of(settings, reading.layers.height);
  reading.layers.cell_sizes = {{settings.resolution, settings.resolution}};

  std::vector<std::uint8_t> by_sum(3 * image.white + 1);
  for (std::size_t sum = 0; sum < by_sum.size(); ++sum) {
    by_sum[sum] = occupancy_of(static_cast<double>(sum), 3 * image.white, settings);
  }
  constexpr unsigned kSavedAsUnknown = 205;
  const unsigned saved_sum = 3 * (kSavedAsUnknown * image.white / 255);
  std::size_t saved_as_unknown = 0;
  std::vector<std::uint8_t> cells(reading.cells());
  for (std::size_t i = 0; i < cells.size(); ++i) {
    const Pixel pixel = image.pixel(i);
    const bool hidden = pixel.alpha < image.white && settings.mode != Mode::raw;
    cells[i] = hidden ? kUnknownSpace : by_sum[pixel.sum()];
    saved_as_unknown += !hidden && pixel.sum() == saved_sum ? 1 : 0;
  }

  if (settings.mode == Mode::trinary && !settings.negate && image.white >= 255 &&
      saved_as_unknown > 0 && by_sum[saved_sum] == 0) {
    reading.warnings.push_back(concat(source.name(), ": free_thresh ", settings.free_thresh,
                                      " turns unknown space (grey 205) into free space, in ",
                                      count_of(saved_as_unknown, "cell"),
                                      ". With 0.196 it stays unknown"));
  }
  return cells;
}

}  // namespace wayfield::io
