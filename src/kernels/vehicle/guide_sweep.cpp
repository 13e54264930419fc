// How a guide sweeps one tile: down its rows with the hops that lead down, and up them with those
// that lead up, until nothing improves.

#include <algorithm>
#include <bit>

#include "kernels/vehicle/guide.hpp"
#include "kernels/vehicle/row_lanes.hpp"

namespace wayfield::detail {
namespace {

/// A dearer hop counts as this many ticks, so that no sum overflows.
constexpr std::int32_t kDearestHop = 1 << 29;
/// Prices that are summed in 32 bits are lowered by this factor, to be sure that they are bounds.
constexpr double kSurely = 1 - 1e-4;

using TickLanes = RowLanes<std::int32_t>;

WAYFIELD_INLINE TickLanes higher(TickLanes one, TickLanes other) {
  return one > other ? one : other;
}

constexpr auto kBitOfColumn = [] {
  std::array<std::int32_t, Roadway::kSide> bits{};
  for (std::size_t x = 0; x < bits.size(); ++x) bits[x] = std::int32_t(1U << x);
  return bits;
}();

}  // namespace

bool Guide::sweep(Cell place, News news) {
  const Cell corner{place.x * kSide, place.y * kSide};
  tile_ = &roadway_.tile(place);
  std::int32_t* const page = own_page(place);
  std::int32_t* const copy = own_page({place.x - 1, place.y}) + kSide;
  ready_hops(corner);
  if (tile_->mixed) gather_charges(corner);
  gains_ = {};

  // For each way and row, the layers that have changed within its reach.
  std::array<std::array<unsigned, kSide>, 2> stale{};
  for (unsigned y = 0; y < kSide; ++y) {
    stale[0][y] = 0 - (news.down >> y & 1);
    stale[1][y] = 0 - (news.up >> y & 1);
  }
  const int stride = roadway_.vehicle().stride();
  Roadway::Row unpriced = tile_->mixed ? ~Roadway::Row{0} : 0;
  const auto sweep_row = [&](int y, std::size_t way) {
    const unsigned sources = std::exchange(stale[way][std::size_t(y)], 0);
    if (sources == 0) return false;
    if ((unpriced >> y & 1) != 0) price_row(y);
    unpriced &= ~(1U << y);
    unsigned changed = 0;
    for (Heading layer = 0; layer < layers_; ++layer) {
      const Pass pass = passes_[layer][way];
      std::int32_t* const row = page + row_in_page(layer, y);
      if ((pass.sources & (sources | changed)) == 0 || !pull(row, y, pass.first, pass.end))
        continue;
      changed |= 1U << layer;
      for (const std::size_t hop : creeps_[layer]) run_along(row, y, hop);
      std::copy_n(row, kSide, copy + row_in_page(layer, y));
    }
    if (changed == 0) return false;
    for (int other = 0; other < kSide; ++other) {
      stale[0][std::size_t(other)] |=
          other >= y + int(way == 0) && other <= y + stride ? changed : 0;
      stale[1][std::size_t(other)] |=
          other <= y - int(way == 1) && other >= y - stride ? changed : 0;
    }
    return true;
  };
  std::size_t way = goals_.y >= corner.y ? 0 : 1;
  bool gained = false;
  for (int passes = 0;; ++passes, way ^= 1) {
    bool changed = false;
    for (int step = 0; step < kSide; ++step)
      changed |= sweep_row(way == 0 ? step : kSide - 1 - step, way);
    if (passes > 0 && !changed) return gained;
    gained = gained || changed;
  }
}

void Guide::ready_hops(Cell corner) {
  const bool masked = !tile_->legal.empty();
  const auto page_at = [&](Cell place) {
    return slots_.contains({place.x + 1, place.y}) ? pages_[slot_of(place)] : blank_.data();
  };
  for (Hop& hop : hops_) {
    const Cell from = corner - hop.offset;
    const Cell inside{from.x & (kSide - 1), from.y & (kSide - 1)};
    const Cell place{(from.x - inside.x) / kSide, (from.y - inside.y) / kSide};
    hop.split = kSide - inside.y;
    hop.sources = {page_at(place) + row_in_page(hop.from, inside.y) + inside.x,
                   page_at({place.x, place.y + 1}) + row_in_page(hop.from, 0) + inside.x};
    WAYFIELD_UNROLL(4)
    for (std::size_t part = 0; part < kRowParts; ++part) {
      RowLanes<Roadway::Row> legal{};
      for (std::size_t i = 0; masked && i < hop.drives.size(); ++i) {
        legal |= part_of(&tile_->legal[std::size_t{hop.drives[i]} * kSide], part);
      }
      set_part(hop.legal.data(), part, masked ? legal : ~legal);
    }
  }
  if (std::exchange(priced_charge_, tile_->charge) == tile_->charge) return;
  for (Hop& hop : hops_) {
    double price = kDearestHop;
    for (const unsigned drive : hop.drives) {
      const double distance = roadway_.vehicle().drives()[drive].distance;
      price = std::min(price, roadway_.price(drive, distance * tile_->charge) / kTick);
    }
    hop.price = std::int32_t(price);
  }
}

void Guide::gather_charges(Cell corner) {
  const int margin = roadway_.vehicle().stride();
  const Shape near{kSide + 2 * margin, kSide + 2 * margin};
  const Cell origin = corner - Cell{margin, margin};
  charges_.assign(near.cells(), 0);
  const Rect inside = roadway_.shape().around({origin.x, origin.y, near.width, near.height});
  for_each_cell(inside, [&](Cell cell) {
    // What a wall holds may be no number.
    const double ticks = roadway_.charge(cell) * (kSurely / kTick);
    charges_[near.id(cell - origin)] = ticks >= 0 ? float(std::min(ticks, 1e9)) : 0;
  });
  prices_.resize(hops_.size() * kSide);
}

void Guide::price_row(int y) {
  const int margin = roadway_.vehicle().stride();
  const Shape near{kSide + 2 * margin, kSide + 2 * margin};
  const float* const charges = &charges_[near.id({margin, margin + y})];
  Line* prices = &prices_[std::size_t(y) * hops_.size()];
  for (const Hop& hop : hops_) {
    RowLanes<float> least[kRowParts]{};
    for (auto& part : least) part += float{kDearestHop};
    for (const unsigned number : hop.drives) {
      if (!tile_->legal.empty() && tile_->legal[number * kSide + unsigned(y)] == 0) continue;
      const Drive& drive = roadway_.vehicle().drives()[number];
      RowLanes<float> sums[kRowParts]{};
      for (const auto [cell, length] : drive.passings) {
        WAYFIELD_UNROLL(4)
        for (std::size_t part = 0; part < kRowParts; ++part) {
          sums[part] += part_of(charges + near.offset(cell), part) * float(length);
        }
      }
      const auto gear = float(std::min(drive.gear, 1e9));
      const auto added = float(std::min(roadway_.price(number, 0) * (kSurely / kTick), 1e9));
      WAYFIELD_UNROLL(4)
      for (std::size_t part = 0; part < kRowParts; ++part) {
        const RowLanes<float> price = sums[part] * gear + added;
        least[part] = price < least[part] ? price : least[part];
      }
    }
    std::array<float, kSide> ticks;
    std::memcpy(ticks.data(), least, sizeof least);
    std::ranges::transform(ticks, (prices++)->begin(), [](float all) { return std::int32_t(all); });
  }
}

bool Guide::pull(std::int32_t* row, int y, std::size_t first, std::size_t end) {
  TickLanes best[kRowParts]{};
  const Line* const prices = tile_->mixed ? &prices_[std::size_t(y) * hops_.size()] : nullptr;
  for (std::size_t number = first; number < end; ++number) {
    const Hop& hop = hops_[number];
    const bool lower = y >= hop.split;
    const std::int32_t* from = hop.sources[lower ? 1 : 0] + (lower ? y - hop.split : y) * kPitch;
    const auto legal = std::int32_t(hop.legal[std::size_t(y)]);
    if (legal == -1 && prices == nullptr) {
      WAYFIELD_UNROLL(4)
      for (std::size_t part = 0; part < kRowParts; ++part) {
        best[part] = higher(best[part], part_of(from, part) - hop.price);
      }
      continue;
    }
    if (legal == 0) continue;
    const TickLanes even_price = TickLanes{} + hop.price;
    WAYFIELD_UNROLL(4)
    for (std::size_t part = 0; part < kRowParts; ++part) {
      const TickLanes price = prices == nullptr ? even_price : part_of(prices[number].data(), part);
      const TickLanes offer = part_of(from, part) - price;
      const TickLanes barred =
          (part_of(kBitOfColumn.data(), part) & legal) == 0 ? ~TickLanes{} : TickLanes{};
      best[part] = higher(best[part], offer | barred);
    }
  }
  TickLanes any{};
  WAYFIELD_UNROLL(4)
  for (std::size_t part = 0; part < kRowParts; ++part) {
    const TickLanes kept = higher(best[part], TickLanes{} + (kNoTicks - kMostTicks));
    const TickLanes offer =
        best[part] > 0 ? (kept < ceiling_ ? kept : TickLanes{} + ceiling_) : TickLanes{};
    best[part] = offer > part_of(row, part) ? offer : TickLanes{};
    any |= best[part];
  }
  if (!any_lane(any)) return false;
  std::int32_t* const gains = gains_[std::size_t(y)].data();
  WAYFIELD_UNROLL(4)
  for (std::size_t part = 0; part < kRowParts; ++part) {
    set_part(row, part, higher(best[part], part_of(row, part)));
    set_part(gains, part, higher(best[part], part_of(gains, part)));
  }
  return true;
}

// Along the row itself each cell waits for the last, so that goes one cell at a time.
void Guide::run_along(std::int32_t* row, int y, std::size_t number) {
  const Hop& hop = hops_[number];
  const int way = hop.offset.x;
  const Line* const prices =
      tile_->mixed ? &prices_[std::size_t(y) * hops_.size() + number] : nullptr;
  const Roadway::Row legal = hop.legal[std::size_t(y)];
  for (int x = way > 0 ? 1 : kSide - 2; x >= 0 && x < kSide; x += way) {
    const std::int32_t price = prices == nullptr ? hop.price : (*prices)[std::size_t(x)];
    if (row[x - way] - price <= row[x] || (legal >> x & 1) == 0) continue;
    const std::int32_t offer = std::clamp(row[x - way] - price, kNoTicks - kMostTicks, ceiling_);
    if (offer <= row[x]) continue;
    std::int32_t& gain = gains_[std::size_t(y)][std::size_t(x)];
    gain = std::max(gain, row[x] = offer);
  }
}

}  // namespace wayfield::detail
