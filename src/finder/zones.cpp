#include "finder/zones.hpp"

#include <algorithm>
#include <numeric>
#include <string>

namespace wayfield::detail {

std::optional<Refusal> refuse_zones(const char* name, std::span<const std::uint32_t> zones,
                                    std::size_t cells) {
  if (zones.empty()) return std::nullopt;
  const std::string named = std::string("`") + name + "`";
  if (zones.size() != cells) {
    return Refusal{Status::invalid_query,
                   "the number of " + named + " is " + std::to_string(zones.size()) +
                       ", but must be that of their cells, which is " + std::to_string(cells)};
  }
  std::vector<bool> used(cells + 1);
  for (const std::uint32_t zone : zones) {
    if (zone < cells) used[zone] = true;
  }
  std::size_t unused = 0;
  while (used[unused]) ++unused;
  if (unused > std::ranges::max(zones)) return std::nullopt;
  return Refusal{Status::invalid_query,
                 named + " must count from 0 and skip none, but lack " + std::to_string(unused)};
}

ZoneList::ZoneList(std::span<const Cell> cells, std::span<const std::uint32_t> zones,
                   std::span<const Point> offsets)
    : cells_(cells.size()),
      offsets_(offsets.size()),
      first_((zones.empty() ? cells.size() : std::ranges::max(zones) + std::size_t{1}) + 1) {
  const auto zone_of = [&](std::size_t i) { return zones.empty() ? i : zones[i]; };
  for (std::size_t i = 0; i < cells.size(); ++i) ++first_[zone_of(i)];
  largest_ = std::ranges::max(first_);
  // Each entry marks its place's end, and moves to its beginning as the place is filled.
  std::partial_sum(first_.begin(), first_.end(), first_.begin());
  for (std::size_t i = cells.size(); i-- > 0;) {
    const std::size_t at = --first_[zone_of(i)];
    cells_[at] = cells[i];
    if (!offsets.empty()) offsets_[at] = offsets[i];
  }
}

Aims ZoneList::operator[](std::size_t zone) const {
  const std::size_t count = first_[zone + 1] - first_[zone];
  Aims place{std::span(cells_).subspan(first_[zone], count)};
  if (!offsets_.empty()) place.offsets = std::span(offsets_).subspan(first_[zone], count);
  return place;
}

}  // namespace wayfield::detail
