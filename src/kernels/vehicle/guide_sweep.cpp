// How a guide sweeps one tile: down its rows with the hops that lead down, and up them with those
// that lead up, until nothing improves. A hop is tried again only where its source has changed.

#include <algorithm>
#include <bit>
#include <functional>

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

bool Guide::sweep(Cell place, std::span<Row> news) {
  const Cell corner{place.x * kSide, place.y * kSide};
  tile_ = &roadway_.tile(place);
  std::int32_t* const page = own_page(place);
  std::int32_t* const copy = own_page({place.x - 1, place.y}) + kSide;
  ready_hops(corner);
  if (tile_->mixed) gather_charges(corner);
  gains_ = {};
  changes_ = {};

  for (std::size_t hop = 0; hop < hops_.size(); ++hop) {
    for (Row rows = std::exchange(news[hop], 0); rows != 0; rows &= rows - 1) {
      stale_in(std::countr_zero(rows))[hop / 64] |= std::uint64_t{1} << hop % 64;
    }
  }
  const auto sweep_row = [&](Heading layer, int y, bool up) {
    const std::span<const Sheaf> pass = passes_[layer][up ? 1 : 0];
    std::uint64_t* const stale = stale_in(y);
    std::uint64_t any = 0;
    for (const Sheaf& sheaf : pass) any |= stale[sheaf.word] & sheaf.hops;
    std::int32_t* const row = page + row_in_page(layer, y);
    if (any == 0 || !(tile_->mixed ? pull<true>(row, y, pass) : pull<false>(row, y, pass))) return;
    for (const unsigned hop : creeps_[layer]) run_along(row, y, hop);
    std::copy_n(row, kSide, copy + row_in_page(layer, y));
    changes_[layer] |= Row{1} << y;
    const auto words = std::ptrdiff_t(words_);
    for (const Sheaf& lead : leads_[layer]) (stale + lead.down * words)[lead.word] |= lead.hops;
  };
  const auto has_stale = [this](int first, int end) {
    return std::any_of(stale_in(first), stale_in(end), std::identity());
  };
  for (bool up = goals_.y < corner.y; has_stale(0, kSide); up = !up) {
    for (int step = 0; step < kSide; ++step) {
      const int y = up ? kSide - 1 - step : step;
      if (!has_stale(y, y + 1)) continue;
      for (Heading layer = 0; layer < layers_; ++layer) sweep_row(layer, y, up);
    }
  }
  return changes_ != decltype(changes_){};
}

void Guide::ready_hops(Cell corner) {
  const bool masked = !tile_->legal.empty();
  const auto page_at = [&](Cell place) {
    return slots_.contains({place.x + 1, place.y}) ? pages_[slot_of(place)] : blank_.data();
  };
  for (std::size_t number = 0; number < hops_.size(); ++number) {
    Hop& hop = hops_[number];
    hop.priced = 0;
    const Cell from = corner - hop.offset;
    const Cell inside{from.x & (kSide - 1), from.y & (kSide - 1)};
    const Cell place{(from.x - inside.x) / kSide, (from.y - inside.y) / kSide};
    hop.split = kSide - inside.y;
    hop.sources = {page_at(place) + row_in_page(hop.from, inside.y) + inside.x,
                   page_at({place.x, place.y + 1}) + row_in_page(hop.from, 0) + inside.x};
    RowLanes<Row> legal[kRowParts]{};
    for (std::size_t i = 0; masked && i < hop.drives.size(); ++i) {
      const Row* const rows = &tile_->legal[std::size_t{hop.drives[i]} * kSide];
      WAYFIELD_UNROLL(4)
      for (std::size_t part = 0; part < kRowParts; ++part) legal[part] |= part_of(rows, part);
    }
    WAYFIELD_UNROLL(4)
    for (std::size_t part = 0; part < kRowParts; ++part) {
      set_part(legal_[number].data(), part, masked ? legal[part] : ~legal[part]);
    }
  }
  const double charge = tile_->mixed ? roadway_.least_charge() : tile_->charge;
  if (std::exchange(priced_charge_, charge) == charge) return;
  for (Hop& hop : hops_) {
    double price = kDearestHop;
    for (const unsigned drive : hop.drives) {
      const double distance = roadway_.vehicle().drives()[drive].distance;
      price = std::min(price, roadway_.price(drive, distance * charge) / kTick);
    }
    hop.price = std::int32_t(price);
  }
}

void Guide::gather_charges(Cell corner) {
  const int margin = roadway_.vehicle().stride();
  const Cell origin = corner - Cell{margin, margin};
  charges_.assign(near_.cells(), 0);
  const Rect inside = roadway_.shape().around({origin.x, origin.y, near_.width, near_.height});
  roadway_.visit_charges([&](const auto* charges, double factor) {
    const double scale = factor * (kSurely / kTick);
    for (Cell first{inside.x, inside.y}; first.y < bottom(inside); ++first.y) {
      const auto* const from = charges + roadway_.shape().id(first);
      float* const to = &charges_[near_.id(first - origin)];
      for (int x = 0; x < inside.width; ++x) to[x] = float(std::min(double(from[x]) * scale, 1e9));
    }
  });
  // What a wall holds may be no number.
  for (float& ticks : charges_) ticks = ticks > 0 ? ticks : 0;
  prices_.resize(hops_.size() * kSide);
}

void Guide::price_row(unsigned hop, int y) {
  hops_[hop].priced |= Row{1} << y;
  const int margin = roadway_.vehicle().stride();
  const float* const charges = &charges_[near_.id({margin, margin + y})];
  RowLanes<float> least[kRowParts]{};
  for (auto& part : least) part += float{kDearestHop};
  for (const unsigned drive : hops_[hop].drives) {
    if (!tile_->legal.empty() && tile_->legal[drive * kSide + unsigned(y)] == 0) continue;
    RowLanes<float> sums[kRowParts]{};
    for (const auto [offset, weight] : terms_[drive]) {
      WAYFIELD_UNROLL(4)
      for (std::size_t part = 0; part < kRowParts; ++part) {
        sums[part] += part_of(charges + offset, part) * weight;
      }
    }
    const auto added = float(std::min(roadway_.price(drive, 0) * (kSurely / kTick), 1e9));
    WAYFIELD_UNROLL(4)
    for (std::size_t part = 0; part < kRowParts; ++part) {
      const RowLanes<float> price = sums[part] + added;
      least[part] = price < least[part] ? price : least[part];
    }
  }
  std::array<float, kSide> ticks;
  std::memcpy(ticks.data(), least, sizeof least);
  std::ranges::transform(ticks, prices_[std::size_t(y) * hops_.size() + hop].begin(),
                         [](float all) { return std::int32_t(all); });
}

template <bool kMixed>
bool Guide::pull(std::int32_t* row, int y, std::span<const Sheaf> sheaves) {
  TickLanes best[kRowParts];
  WAYFIELD_UNROLL(4)
  for (std::size_t part = 0; part < kRowParts; ++part) best[part] = part_of(row, part);
  const auto take = [&](unsigned number) {
    const Hop& hop = hops_[number];
    const bool lower = y >= hop.split;
    const std::int32_t* from = hop.sources[lower ? 1 : 0] + (lower ? y - hop.split : y) * kPitch;
    const auto legal = std::int32_t(legal_[number][std::size_t(y)]);
    const auto offer = [&](std::size_t part, TickLanes price) {
      const TickLanes barred =
          (part_of(kBitOfColumn.data(), part) & legal) == 0 ? ~TickLanes{} : TickLanes{};
      return (part_of(from, part) - price) | barred;
    };
    const TickLanes even_price = TickLanes{} + hop.price;
    const std::int32_t* prices = nullptr;
    if constexpr (kMixed) {
      // Most hops would gain nothing even at their least price, so they need no other.
      TickLanes hopeful{};
      WAYFIELD_UNROLL(4)
      for (std::size_t part = 0; part < kRowParts; ++part) {
        hopeful |= offer(part, even_price) > best[part];
      }
      if (!any_lane(hopeful)) return;
      if ((hop.priced >> y & 1) == 0) price_row(number, y);
      prices = prices_[std::size_t(y) * hops_.size() + number].data();
    }
    WAYFIELD_UNROLL(4)
    for (std::size_t part = 0; part < kRowParts; ++part) {
      const TickLanes price = kMixed ? higher(part_of(prices, part), even_price) : even_price;
      best[part] = higher(best[part], offer(part, price));
    }
  };
  for (const Sheaf& sheaf : sheaves) {
    std::uint64_t hops = stale_in(y)[sheaf.word] & sheaf.hops;
    stale_in(y)[sheaf.word] ^= hops;
    for (; hops != 0; hops &= hops - 1) take(sheaf.word * 64 + unsigned(std::countr_zero(hops)));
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
void Guide::run_along(std::int32_t* row, int y, unsigned number) {
  const Hop& hop = hops_[number];
  const int way = hop.offset.x;
  if (tile_->mixed && (hop.priced >> y & 1) == 0) price_row(number, y);
  const Line* const prices =
      tile_->mixed ? &prices_[std::size_t(y) * hops_.size() + number] : nullptr;
  const Row legal = legal_[number][std::size_t(y)];
  for (int x = way > 0 ? 1 : kSide - 2; x >= 0 && x < kSide; x += way) {
    const std::int32_t price =
        prices == nullptr ? hop.price : std::max(hop.price, (*prices)[std::size_t(x)]);
    if (row[x - way] - price <= row[x] || (legal >> x & 1) == 0) continue;
    const std::int32_t offer = std::clamp(row[x - way] - price, kNoTicks - kMostTicks, ceiling_);
    if (offer <= row[x]) continue;
    std::int32_t& gain = gains_[std::size_t(y)][std::size_t(x)];
    gain = std::max(gain, row[x] = offer);
  }
}

}  // namespace wayfield::detail
