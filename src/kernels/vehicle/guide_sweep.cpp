// How a guide sweeps one tile: down its rows with the hops that lead down, and up them with those
// that lead up, until nothing improves. The loops over a row are left to the compiler to vectorise.

#include <algorithm>

#include "kernels/vehicle/guide.hpp"

namespace wayfield::detail {
namespace {

/// A dearer hop counts as this many ticks, so that no sum overflows.
constexpr std::int32_t kDearestHop = 1 << 29;

}  // namespace

void Guide::sweep(Cell place) {
  const Cell corner{place.x * kSide, place.y * kSide};
  const Roadway::Tile& tile = roadway_.tile(place);
  price_hops(tile);
  if (mixed_) price_cells(corner, tile);
  std::int32_t* const first = cells_.data() + index_of(corner);
  for (int y = 0; y < kSide; ++y) {
    std::copy_n(first + y * pitch_, kSide, before_[std::size_t(y)].begin());
  }
  bool down = goals_.y >= corner.y;
  for (int pass = 0;; ++pass, down = !down) {
    bool changed = false;
    for (int step = 0; step < kSide; ++step) {
      const int y = down ? step : kSide - 1 - step;
      changed |= pull(first + y * pitch_, y, down ? downward_ : upward_);
    }
    if (pass > 0 && !changed) return;
  }
}

void Guide::price_hops(const Roadway::Tile& tile) {
  masked_ = !tile.legal.empty();
  mixed_ = tile.mixed;
  for (Hop& hop : hops_) {
    double price = kDearestHop;
    hop.legal.fill(masked_ ? 0 : ~Roadway::Row{0});
    for (const unsigned drive : hop.drives) {
      const double distance = roadway_.vehicle().drives()[drive].distance;
      price = std::min(price, roadway_.price(drive, distance * tile.charge) / kTick);
      if (!masked_) continue;
      const Roadway::Row* legal = &tile.legal[std::size_t{drive} * kSide];
      for (std::size_t y = 0; y < kSide; ++y) hop.legal[y] |= legal[y];
    }
    hop.price = std::int32_t(price);
  }
}

void Guide::price_cells(Cell corner, const Roadway::Tile& tile) {
  const int reach = roadway_.vehicle().reach();
  const Shape near{kSide + 2 * reach, kSide + 2 * reach};
  const Cell origin = corner - Cell{reach, reach};
  charges_.assign(near.cells(), 0);
  for_each_cell(roadway_.shape().around({origin.x, origin.y, near.width, near.height}),
                [&](Cell cell) {
                  // What a wall holds may be no number.
                  const double ticks = roadway_.charge(cell) / kTick * (1 - 1e-4);
                  charges_[near.id(cell - origin)] = ticks >= 0 ? float(std::min(ticks, 1e9)) : 0;
                });
  prices_.resize(hops_.size() * kSide);
  Line* prices = prices_.data();
  for (const Hop& hop : hops_) {
    for (int y = 0; y < kSide; ++y, ++prices) {
      prices->fill(kDearestHop);
      for (const unsigned number : hop.drives) {
        const Drive& drive = roadway_.vehicle().drives()[number];
        if (masked_ && tile.legal[number * kSide + unsigned(y)] == 0) continue;
        std::array<float, kSide> sums{};
        for (const auto [cell, length] : drive.passings) {
          const float* charges = &charges_[near.id(cell + Cell{reach, reach + y})];
          for (std::size_t x = 0; x < kSide; ++x) sums[x] += charges[x] * float(length);
        }
        const auto gear = float(std::min(drive.gear, 1e9));
        const auto added = float(std::min(roadway_.price(number, 0) / kTick * (1 - 1e-4), 1e9));
        for (std::size_t x = 0; x < kSide; ++x) {
          const auto price = std::int32_t(std::min(sums[x] * gear + added, float{kDearestHop}));
          (*prices)[x] = std::min((*prices)[x], price);
        }
      }
    }
  }
}

bool Guide::pull(std::int32_t* row, int y, std::span<const std::size_t> hops) const {
  const auto prices_of = [&](std::size_t hop) {
    return prices_[hop * kSide + std::size_t(y)].data();
  };
  const auto take = [&](std::span<const std::size_t> some) {
    Line best{};
    for (const std::size_t number : some) {
      const Hop& hop = hops_[number];
      const std::int32_t* from = row + hop.back;
      const Roadway::Row legal = hop.legal[std::size_t(y)];
      const auto offer = [&](const auto& price) {
        for (unsigned x = 0; x < kSide; ++x) {
          best[x] = std::max(best[x], (from[x] - price(x)) & -std::int32_t(legal >> x & 1));
        }
      };
      if (mixed_) {
        offer([prices = prices_of(number)](unsigned x) { return prices[x]; });
      } else if (legal == ~Roadway::Row{0}) {
        for (unsigned x = 0; x < kSide; ++x) best[x] = std::max(best[x], from[x] - hop.price);
      } else {
        offer([&](unsigned /*x*/) { return hop.price; });
      }
    }
    std::int32_t gains = 0;
    for (unsigned x = 0; x < kSide; ++x) {
      const std::int32_t kept = std::min(std::max(best[x], kNoTicks - kMostTicks), ceiling_);
      const std::int32_t held = std::max(row[x], best[x] > 0 ? kept : 0);
      gains |= held ^ row[x];
      row[x] = held;
    }
    return gains != 0;
  };
  if (!take(hops)) return false;
  if (!take(sideways_)) return true;
  // Along the row itself each cell waits for the last, so that goes one cell at a time.
  for (const std::size_t number : sideways_) {
    const Hop& hop = hops_[number];
    const int way = hop.offset.x;
    for (int x = way > 0 ? 0 : kSide - 1, held = row[x - way]; x >= 0 && x < kSide; x += way) {
      const bool leads = held != 0 && (hop.legal[std::size_t(y)] >> x & 1) != 0;
      const std::int32_t offered = held - (mixed_ ? prices_of(number)[x] : hop.price);
      held = row[x] = std::max(
          row[x], leads ? std::min(std::max(offered, kNoTicks - kMostTicks), ceiling_) : 0);
    }
  }
  return true;
}

}  // namespace wayfield::detail
