#include "output/summary.hpp"

#include <fmt/core.h>

#include "io/text/message.hpp"
#include "wayfield/measures.hpp"

namespace wayfield::cli {

std::string amount_text(double amount, std::string_view unit) {
  const std::string number =
      amount < 1e6 || amount > 1e18 ? fmt::format("{:.7g}", amount) : fmt::format("{:.0f}", amount);
  return unit.empty() ? number : io::concat(number, " ", unit);
}

std::string cost_text(double cost, const Map& map) { return amount_text(cost, cost_unit(map)); }

std::string time_text(double seconds) {
  if (seconds < 1e-3) return fmt::format("{:.1f} us", seconds * 1e6);
  return seconds < 1 ? fmt::format("{:.1f} ms", seconds * 1e3) : fmt::format("{:.2f} s", seconds);
}

}  // namespace wayfield::cli
