#include "output/pose_files.hpp"

#include <array>
#include <cmath>

#include "io/gis/figures.hpp"
#include "io/text/message.hpp"
#include "output/extensions.hpp"
#include "wayfield/io.hpp"

namespace wayfield::cli {
namespace {

/// 0.575, not the 0.5750000000000011 that adding up cells gives.
double tidy(double position) {
  return std::abs(position) < 1e6 ? std::round(position * 1e9) / 1e9 + 0.0 : position;
}

std::vector<Pose> poses_of(const Route& route, const Map& map) {
  const Frame cells{.origin = {-0.5, -0.5}};  // Each cell's centre is at its own x and y.
  std::vector<Pose> along = poses(io::corners_of(route), map.frame.value_or(cells));
  for (Pose& pose : along) pose = {tidy(pose.x), tidy(pose.y), pose.yaw};
  return along;
}

void write_pose_csv(io::OutputFile& file, const Route& route, const Map& map) {
  file.write("x,y,yaw\n");
  for (const auto [x, y, yaw] : poses_of(route, map)) {
    file.write(io::concat(x, ",", y, ",", yaw, "\n"));
  }
}

void write_pose_json(io::OutputFile& file, const Route& route, const Map& map) {
  const char* before = "[";
  for (const auto [x, y, yaw] : poses_of(route, map)) {
    file.write(io::concat(before, R"({"x": )", x, R"(, "y": )", y, R"(, "yaw": )", yaw, "}"));
    before = ",\n ";
  }
  file.write("]\n");
}

constexpr std::array kPoseFormats = {RouteFormat{".csv", write_pose_csv},
                                     RouteFormat{".json", write_pose_json}};

}  // namespace

const RouteFormat& pose_format(const std::string& path) {
  return format_for("--poses", path, kPoseFormats);
}

}  // namespace wayfield::cli
