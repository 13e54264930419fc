#include "flags/amount_flags.hpp"

#include <tuple>

#include "io/text/amounts.hpp"
#include "io/text/encoding.hpp"
#include "io/text/message.hpp"
#include "wayfield/error.hpp"
#include "wayfield/measures.hpp"

namespace wayfield::cli {
namespace {

double amount_on_map(const std::string& flag, const std::string& text, std::string_view base) {
  if (const auto amount = io::amount_in(base, text)) return *amount;
  throw Error(
      io::concat(flag, " takes ", io::amounts_taken(base), " on this map, not ", io::quote(text)));
}

}  // namespace

double to_metres(const std::string& text) {
  if (const auto metres = io::amount_in("m", text); metres >= 0.0) return *metres;
  throw Error("a number of 0 or more, perhaps with m, km or mi");
}

void MaxCostFlag::declare(const Flags& flags) {
  flags.group(kSearchHeading)
      .value("--max-cost", "C", "Look no further than this cost, such as 500, 2h or 10km",
             [this](const std::string& text) {
               if (io::lower_case(text) == "none" || io::parse_number(text) == kInfinity) {
                 text_ = "none";
               } else if (io::amount_in("s", text) >= 0.0 || io::amount_in("m", text) >= 0.0) {
                 text_ = text;
               } else {
                 throw Error(
                     "a number of 0 or more, a time such as 2h, a length such as 10km, or none");
               }
             });
}

double MaxCostFlag::on(const Map& map) const {
  return text_ == "none" ? kInfinity : amount_on_map("--max-cost", text_, cost_unit(map));
}

void DistanceFlag::declare(const Flags& flags, const std::string& help) {
  flags.value(name_, "R", help, [this](const std::string& text) {
    std::ignore = to_metres(text);
    text_ = text;
  });
}

double DistanceFlag::on(const Map& map) const {
  return given() ? amount_on_map(name_, text_, map.frame ? map.frame->unit : "") : 0;
}

}  // namespace wayfield::cli
