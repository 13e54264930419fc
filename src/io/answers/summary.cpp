#include <cmath>

#include "io/answers/floors.hpp"
#include "io/text/message.hpp"
#include "wayfield/measures.hpp"

namespace wayfield {
namespace {

using io::fixed;

std::string distance_text(double metres) {
  if (metres >= 999.5) return fixed(metres / 1000, metres < 1e4 ? 2 : 1) + " km";
  return fixed(metres, metres < 10 && metres > 0 ? 1 : 0) + " m";
}

std::string duration_text(double seconds) {
  if (seconds < 59.5) return fixed(seconds, 0) + " s";
  const double minutes = std::round(seconds / 60);
  if (minutes < 60) return fixed(minutes, 0) + " min";
  const double rest = std::fmod(minutes, 60);
  return io::concat(fixed(std::floor(minutes / 60), 0), rest < 10 ? " h 0" : " h ", rest, " min");
}

}  // namespace

std::string summary_of(const Route& route, MapView map) {
  const Measures measures = measure(route, map);
  std::string text = "length " + distance_text(measures.length);
  if (measures.reversed > 0) text += ", reversed " + distance_text(measures.reversed);
  if (io::has_relief(map)) {
    text += io::concat(", ascent ", fixed(measures.ascent, 0), " m, descent ",
                       fixed(measures.descent, 0), " m");
  }
  return measures.seconds ? text + ", time " + duration_text(*measures.seconds) : text;
}

std::string summary_of(const Field& field, MapView map) {
  const std::string text = "area " + io::area_text(area_of(field, map.grid));
  if (!field || cost_unit(map) != "s") return text;
  const double highest = field.max_cost();
  return highest < 0 ? text : text + ", within " + duration_text(highest);
}

}  // namespace wayfield
