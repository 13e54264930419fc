#include "io/ros/occupancy.hpp"

#include <algorithm>
#include <cmath>

#include "io/images/image.hpp"
#include "io/ros/settings.hpp"
#include "io/side_file.hpp"

namespace wayfield::io {
namespace {

using Mode = RosSettings::Mode;

std::uint8_t occupancy_of(double shade, double white, const RosSettings& settings, RosRole role) {
  if (settings.mode == Mode::raw) {
    const double percent = std::round(shade / white * 255);
    // A costmap marks where the robot would touch an obstacle as 99, or before it is scaled to
    // percent, as 253; and the obstacle itself as 100 or 254. A `speed_mask` marks none.
    const bool is_touched = percent == kInscribed || percent == 253 || percent == 254;
    if (is_touched && role == RosRole::map && percent != 254) return kInscribed;
    if (is_touched && role != RosRole::speed) return kOccupied;
    return percent <= kOccupied ? static_cast<std::uint8_t>(percent) : kUnknownSpace;
  }
  const double darkness = (settings.negate ? shade : white - shade) / white;
  if (darkness >= settings.occupied_thresh) return kOccupied;
  if (darkness <= settings.free_thresh) return 0;
  if (settings.mode == Mode::trinary) return kUnknownSpace;
  const double span = settings.occupied_thresh - settings.free_thresh;
  return static_cast<std::uint8_t>(std::rint((darkness - settings.free_thresh) / span * 100));
}

/// Savers write unexplored space as one grey, and some then write a free_thresh that would open it.
void keep_unexplored_unknown(const Image& image, const RosSettings& settings, double grey,
                             std::vector<std::uint8_t>& by_sum) {
  if (image.white < 255) return;
  const double tolerance = image.lossy ? kJpegBlur : 0.5;
  for (std::size_t sum = 0; sum < by_sum.size(); ++sum) {
    const double shade = static_cast<double>(sum) * 255 / (3 * image.white);
    if (std::abs(shade - grey) >= tolerance) continue;
    if (occupancy_of(shade, 255, settings, RosRole::map) != kOccupied) by_sum[sum] = kUnknownSpace;
  }
}

}  // namespace

std::vector<std::uint8_t> occupancy_of_pixels(const Image& image, const RosSettings& settings,
                                              RosRole role) {
  std::vector<std::uint8_t> by_sum(3 * image.white + 1);
  for (std::size_t sum = 0; sum < by_sum.size(); ++sum) {
    by_sum[sum] = occupancy_of(static_cast<double>(sum), 3 * image.white, settings, role);
  }
  // Whoever paints a zone on a mask means it, though the paint is neither black nor opaque.
  const bool is_painted = role == RosRole::keep_out && settings.mode == Mode::trinary;
  if (is_painted) std::ranges::replace(by_sum, kUnknownSpace, kOccupied);
  if (settings.mode == Mode::trinary) {
    keep_unexplored_unknown(image, settings,
                            settings.negate ? 255 - kUnexploredGrey : kUnexploredGrey, by_sum);
  }
  // A mask in scale mode means each of its greys, but a map may have been saved in another mode.
  if (role == RosRole::map && settings.mode != Mode::raw && !settings.negate) {
    const std::optional<unsigned> grey = unexplored_grey(image);
    if (grey && (settings.mode == Mode::trinary || *grey == kUnexploredGrey)) {
      keep_unexplored_unknown(image, settings, *grey, by_sum);
    }
  }
  std::vector<std::uint8_t> cells(image.pixels());
  for (std::size_t i = 0; i < cells.size(); ++i) {
    const Pixel pixel = image.pixel(i);
    const bool hidden = pixel.alpha < (is_painted ? 1 : image.white) && settings.mode != Mode::raw;
    cells[i] = hidden ? kUnknownSpace : by_sum[pixel.sum()];
  }
  return cells;
}

std::vector<std::uint8_t> read_occupancy(Source& source, RosRole role, Reading& reading,
                                         std::optional<int> lethal) {
  const RosSettings settings = read_ros_settings(source);
  const Image image =
      read_side_file(source, settings.image_line, "image", settings.image, [&](Source& file) {
        reading.files.push_back(file.path().string());
        return decode_image(file, reading);
      });
  reading.frame = ros_frame({settings.origin.x, settings.origin.y, settings.yaw},
                            settings.resolution, reading.layers.height);
  reading.layers.cell_sizes = {{settings.resolution, settings.resolution}};
  std::vector<std::uint8_t> percents = occupancy_of_pixels(image, settings, role);
  if (role != RosRole::map || (!lethal && settings.mode != Mode::raw)) return percents;
  if (!lethal && std::ranges::count(percents, kInscribed) > 0) {
    reading.warnings.push_back(inscribed_warning(source.name()));
  }
  const int least = lethal.value_or(kInscribed);
  check_lethal(least);
  std::ranges::replace_if(
      percents, [&](int percent) { return percent >= least && percent < kOccupied; }, kOccupied);
  return percents;
}

}  // namespace wayfield::io
