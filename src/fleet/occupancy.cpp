#include "fleet/occupancy.hpp"

namespace wayfield::detail::fleet {
namespace {

/// The list of pages then takes 200 MB.
constexpr std::size_t kMostOccupancyPages = std::size_t{1} << 23;
constexpr std::size_t kMostOccupancyEras = std::size_t{1} << 16;

}  // namespace

Occupancy::Occupancy(const FleetGraph& graph, Budget& budget)
    : graph_(graph),
      blocks_(graph, budget),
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
  pages_.clear();
  for (std::uint32_t block = 0; block < blocks_.size(); ++block) {
    pages_.push_back({zeros_.data(), 0, blocks_.planes(block)});
  }
  words_.clear();
  bytes_ = 0;
}

void Occupancy::extend_to(int tick) {
  for (; (eras_ - 1) * kPageTicks <= tick; ++eras_) {
    pages_.resize(pages_.size() + blocks_.size());
    const auto added = pages_.end() - std::ptrdiff_t(blocks_.size());
    std::copy(added - std::ptrdiff_t(blocks_.size()), added, added);
  }
}

inline BlockBits* Occupancy::words_to_write(std::uint32_t block, int tick) {
  Page& page = pages_[unsigned(tick) / kPageTicks * blocks_.size() + block];
  const std::size_t planes = page.planes;
  if (page.words == zeros_.data()) [[unlikely]] {
    page.words = words_.emplace_back(planes * kPageTicks).data();
    bytes_ += planes * kPageTicks * sizeof(BlockBits);
  }
  return page.words + unsigned(tick) % kPageTicks * planes;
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
    const auto flip = [&](Vertex one, Vertex other) {
      const std::uint32_t plane = blocks_.plane(one, other);
      if (plane != 0) words_to_write(blocks_.block(one), tick)[plane] ^= blocks_.bit(one);
    };
    flip(to, from);
    graph_.for_each_crossing(from, to, flip);
  }
  const std::uint32_t block = blocks_.block(track.back());
  const BlockBits bit = blocks_.bit(track.back());
  const int next_era = arrival / kPageTicks + 1;
  for (int tick = arrival; tick < next_era * kPageTicks; ++tick) {
    words_to_write(block, tick)[0] ^= bit;
  }
  for (int era = next_era; era < eras_; ++era) pages_[era * blocks_.size() + block].parked ^= bit;
}

void Occupancy::take(Vertex vertex, int tick) {
  extend_to(tick);
  words_to_write(blocks_.block(vertex), tick)[0] |= blocks_.bit(vertex);
}

void Occupancy::bar(Vertex from, Vertex to, int tick) {
  extend_to(tick);
  const std::uint32_t plane = blocks_.plane(from, to);
  if (plane != 0) words_to_write(blocks_.block(from), tick)[plane] |= blocks_.bit(from);
}

int Occupancy::free_from(Vertex vertex, int earliest) const {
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
