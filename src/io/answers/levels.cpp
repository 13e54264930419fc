#include "io/text/amounts.hpp"
#include "io/text/fields.hpp"
#include "io/text/message.hpp"
#include "wayfield/areas.hpp"
#include "wayfield/error.hpp"

namespace wayfield {
namespace {

[[noreturn]] void refuse_level(std::string_view word, std::string_view cost) {
  throw Error(io::concat("`levels`: ", io::quote(word), " is no level here. The cost is ",
                         cost == "s"   ? "a time"
                         : cost == "m" ? "a length"
                                       : "neither a time nor a length in metres",
                         ": give ", io::amounts_taken(cost)));
}

}  // namespace

std::vector<double> parse_levels(std::string_view text, MapView map, double max_cost) {
  const std::string_view cost = cost_unit(map);
  io::Fields words;
  io::split(text, ',', words);
  if (words.empty()) refuse_level(text, cost);
  std::vector<double> levels;
  for (const std::string_view word : words) {
    const std::optional<double> level = io::amount_in(cost, word);
    if (!level) refuse_level(word, cost);
    levels.push_back(*level);
    if (*level <= max_cost) continue;
    throw Error(io::concat("`levels`: ", io::quote(word), " is beyond the `max_cost` of ", max_cost,
                           ", where the field ends. Raise that to ", *level, " or more"));
  }
  return levels;
}

}  // namespace wayfield
