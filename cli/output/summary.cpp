#include "output/summary.hpp"

#include <fmt/core.h>

#include "io/text/message.hpp"
#include "wayfield/measures.hpp"

namespace wayfield::cli {

std::string cost_text(double cost, const Map& map) { return io::amount_text(cost, cost_unit(map)); }

std::string time_text(double seconds) {
  if (seconds < 1e-3) return fmt::format("{:.1f} us", seconds * 1e6);
  return seconds < 1 ? fmt::format("{:.1f} ms", seconds * 1e3) : fmt::format("{:.2f} s", seconds);
}

}  // namespace wayfield::cli
