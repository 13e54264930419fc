#include "io/ros/settings.hpp"

#include <yaml-cpp/yaml.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "io/text/encoding.hpp"
#include "io/text/lines.hpp"
#include "io/text/message.hpp"

namespace wayfield::io {
namespace {

std::size_t line_of(const YAML::Mark& mark) { return std::max(mark.line + 1, 0); }

/// yaml-cpp takes no bare CR for a line's end, no tab on a line that is otherwise blank, and no
/// no-break space after a key, which is what copying from a web page gives.
std::string with_plain_lines(std::string_view text) {
  std::string plain;
  std::size_t number = 1;
  for (Lines lines(text); const auto line = lines.next();) {
    plain.append(line->number - number, '\n').append(trim_end(line->text));
    number = line->number;
  }
  for (std::size_t at = 0; (at = plain.find(":\xc2\xa0", at)) != std::string::npos;) {
    plain.replace(at, 3, ":  ");
  }
  return plain + '\n';
}

class Document {
 public:
  explicit Document(Source& source)
      : source_(source), root_(YAML::Load(with_plain_lines(source.text()))) {
    if (!root_.IsMap()) source.fail("expected lines such as 'image: map.pgm'");
  }

  [[nodiscard]] bool has(const char* key) const { return root_[key].IsDefined(); }

  [[nodiscard]] YAML::Node required(const char* key, std::string_view example) const {
    const YAML::Node node = root_[key];
    if (!node || node.IsNull()) {
      source_.fail(concat("has no ", key, ". Add a line such as '", key, ": ", example, "'"));
    }
    return node;
  }

  [[noreturn]] void refuse(const YAML::Node& node, const char* key, std::string_view wanted) const {
    source_.fail(line_of(node.Mark()),
                 concat(key, " must be ", wanted, ", not ",
                        node.IsSequence() ? concat("a list of ", node.size())
                                          : quote(node.IsScalar() ? node.Scalar() : "")));
  }

  /// Not `as<double>`, which follows the program's locale.
  [[nodiscard]] double number(const YAML::Node& node, const char* key) const {
    const auto value = node.IsScalar() ? parse_number(node.Scalar()) : std::nullopt;
    if (!value || !std::isfinite(*value)) refuse(node, key, "a number");
    return *value;
  }

  [[nodiscard]] double share(const char* key, std::string_view example) const {
    const YAML::Node node = required(key, example);
    const double value = number(node, key);
    if (value < 0 || value > 1) refuse(node, key, "from 0 to 1");
    return value;
  }

 private:
  const Source& source_;
  const YAML::Node root_;
};

void read_placement(const Document& document, RosSettings& settings) {
  const YAML::Node resolution = document.required("resolution", "0.05");
  settings.resolution = document.number(resolution, "resolution");
  if (settings.resolution <= 0) document.refuse(resolution, "resolution", "above 0");
  if (settings.resolution < 1e-9 || settings.resolution > 1e9) {
    document.refuse(resolution, "resolution", "from 1e-9 to 1e9 metres");
  }
  const YAML::Node origin = document.required("origin", "[0, 0, 0]");
  if (!origin.IsSequence() || origin.size() != 3) document.refuse(origin, "origin", "[x, y, yaw]");
  settings.origin = {document.number(origin[0], "origin's x"),
                     document.number(origin[1], "origin's y")};
  // A saver writes this when the map's orientation was never set, which leaves it unturned.
  constexpr std::array<std::string_view, 3> kUnsetYaws = {"nan", "-nan", ".nan"};
  if (std::ranges::count(kUnsetYaws, lower_case(origin[2].Scalar())) > 0) return;
  settings.yaw = document.number(origin[2], "origin's yaw");
}

void read_shades(const Document& document, RosSettings& settings) {
  const YAML::Node negate = document.required("negate", "0");
  if (int number = 0; YAML::convert<int>::decode(negate, number)) {
    settings.negate = number != 0;
  } else if (!YAML::convert<bool>::decode(negate, settings.negate)) {
    document.refuse(negate, "negate", "0, 1, false or true");
  }
  settings.occupied_thresh = document.share("occupied_thresh", "0.65");
  settings.free_thresh = document.share("free_thresh", "0.196");
  if (settings.free_thresh > settings.occupied_thresh && settings.mode != RosSettings::Mode::raw) {
    document.refuse(document.required("free_thresh", ""), "free_thresh",
                    concat("at most occupied_thresh, which is ", settings.occupied_thresh));
  }
}

void read_mode(const Document& document, RosSettings& settings) {
  if (!document.has("mode")) return;
  constexpr std::array<std::string_view, 3> kModes = {"trinary", "scale", "raw"};
  const YAML::Node mode = document.required("mode", "trinary");
  const auto found = std::ranges::find(kModes, lower_case(mode.Scalar()));
  if (found == kModes.end()) document.refuse(mode, "mode", "trinary, scale or raw");
  settings.mode = static_cast<RosSettings::Mode>(found - kModes.begin());
}

}  // namespace

RosSettings read_ros_settings(Source& source) try {
  constexpr std::size_t kLongest = 1 << 16;  // yaml-cpp takes hundreds of bytes for each one.
  if (source.size() > kLongest) {
    source.fail(concat("has ", source.size(), " bytes; a ROS map's YAML may have ", kLongest));
  }
  const Document document(source);
  RosSettings settings;
  const YAML::Node image = document.required("image", "map.pgm");
  if (image.Scalar().empty()) document.refuse(image, "image", "a file's name");
  settings.image = image.Scalar();
  settings.image_line = line_of(image.Mark());
  read_placement(document, settings);
  read_mode(document, settings);
  read_shades(document, settings);
  return settings;
} catch (const YAML::Exception& error) {
  const bool too_deep = error.msg == YAML::ErrorMsg::BAD_FILE;  // So its guard on depth says.
  source.fail(line_of(error.mark), too_deep ? "is nested too deeply"
                                            : concat("is not valid YAML: ", printable(error.msg)));
}

}  // namespace wayfield::io
