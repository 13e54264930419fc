#include "fleet/occupancy.hpp"

#include <cassert>

namespace wayfield::detail::fleet {
namespace {

/// The list of pages then takes 256 MB.
constexpr std::size_t kMostOccupancyPages = std::size_t{1} << 24;
constexpr std::size_t kMostOccupancyEras = std::size_t{1} << 16;

}  // namespace

Occupancy::Occupancy(const FleetGraph& graph)
    : graph_(graph),
      blocks_(graph),
      most_ticks_(kPageTicks *
                  int(std::min(kMostOccupancyEras, kMostOccupancyPages / (blocks_.size() + 1)))) {
  std::size_t most_planes = 1;
  for (std::uint32_t block = 0; block < blocks_.size(); ++block) {
    most_planes = std::max<std::size_t>(most_planes, blocks_.planes(block));
  }
  zeros_.resize(most_planes * kPageTicks);
  clear();
}

void Occupancy::clear() {
  eras_ = 1;
  pages_.assign(blocks_.size(), {zeros_.data(), 0});
  words_.clear();
  bytes_ = 0;
}

void Occupancy::extend_to(int tick) {
  assert(tick <= most_ticks_);
  for (; horizon() <= tick; ++eras_) {
    pages_.resize(pages_.size() + blocks_.size());
    const auto added = pages_.end() - std::ptrdiff_t(blocks_.size());
    std::copy(added - std::ptrdiff_t(blocks_.size()), added, added);
  }
}

BlockBits* Occupancy::words_to_write(std::uint32_t block, int tick) {
  Page& page = pages_[tick / kPageTicks * blocks_.size() + block];
  const std::size_t planes = blocks_.planes(block);
  if (page.words == zeros_.data()) [[unlikely]] {
    page.words = words_.emplace_back(planes * kPageTicks).data();
    bytes_ += planes * kPageTicks * sizeof(BlockBits);
  }
  return page.words + tick % kPageTicks * planes;
}

// Two tracks that do not collide never set the same bit, so adding and removing are one operation.
void Occupancy::toggle(std::span<const Vertex> track) {
  const int arrival = int(track.size()) - 1;
  extend_to(arrival);
  for (int tick = 0; tick < arrival; ++tick) {
    const Vertex from = track[tick];
    const Vertex to = track[tick + 1];
    words_to_write(blocks_.block(from), tick)[0] ^= blocks_.bit(from);
    if (from == to) continue;
    const auto bar = [&](Vertex one, Vertex other) {
      const std::uint32_t plane = blocks_.plane(one, other);
      if (plane != 0) words_to_write(blocks_.block(one), tick)[plane] ^= blocks_.bit(one);
    };
    bar(to, from);
    graph_.for_each_crossing(from, to, bar);
  }
  const std::uint32_t block = blocks_.block(track.back());
  const BlockBits bit = blocks_.bit(track.back());
  const int next_era = arrival / kPageTicks + 1;
  for (int tick = arrival; tick < next_era * kPageTicks; ++tick) {
    words_to_write(block, tick)[0] ^= bit;
  }
  for (int era = next_era; era < eras_; ++era) pages_[era * blocks_.size() + block].parked ^= bit;
}

int Occupancy::free_from(Vertex vertex, int earliest) const {
  if (is_taken(vertex, horizon())) return std::max(earliest, horizon() + 1);
  const std::uint32_t block = blocks_.block(vertex);
  const std::size_t planes = blocks_.planes(block);
  const BlockBits bit = blocks_.bit(vertex);
  for (int era = eras_ - 2; era >= earliest / kPageTicks; --era) {
    const BlockBits* words = pages_[era * blocks_.size() + block].words;
    if (words == zeros_.data()) continue;
    for (int tick = kPageTicks - 1; tick >= 0; --tick) {
      if ((words[tick * planes] & bit) != 0) return std::max(earliest, era * kPageTicks + tick + 1);
    }
  }
  return earliest;
}

}  // namespace wayfield::detail::fleet
