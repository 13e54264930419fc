// How the owners of cells become a field's directions and costs.

#include <numbers>

#include "kernels/taut/bend_search.hpp"

namespace wayfield::detail {

void BendSearch::finish(Budget& budget) {
  const auto finish_row = [&](const auto& visit) {
    labels_.make_valid({box_.x, row_, box_.width, 1});
    const double* lengths = labels_.costs() + grid_.shape.id({0, row_});
    with_isa(model_.isa(), [&, y = row_, end = right(box_)] {
      for (int x = box_.x; x < end; ++x) {
        if (lengths[x] != kInfinity) visit(Cell{x, y});
      }
    });
    ++row_;
    budget -= 1 + box_.width / 16;
  };
  while (stage_ != Stage::ended && budget > 0) {
    if (stage_ == Stage::tracing) {
      if (stranded_.empty()) {
        stage_ = Stage::pricing;
        row_ = box_.y;
        continue;
      }
      budget -= direct_along_route(stranded_.back().second);
      stranded_.pop_back();
    } else if (row_ < bottom(box_) && stage_ == Stage::directing) {
      finish_row([&](Cell cell) { direct(cell); });
    } else if (row_ < bottom(box_)) {
      finish_row([&](Cell cell) { price(cell); });
    } else {
      std::ranges::sort(stranded_, std::greater(), [](const std::pair<Rank, Cell>& one) {
        return std::pair{one.first, reading_order({one.second})};
      });
      stage_ = stage_ == Stage::directing ? Stage::tracing : Stage::ended;
    }
  }
}

BendSearch::Rank BendSearch::rank_of(Cell cell) {
  const CellId id = grid_.shape.id(cell);
  const double length = length_of(id);
  return {priced_ && length != kInfinity ? total(bends_[owners_[id]].paid, length) : length,
          length};
}

// The step nearest to the true heading is best, and a wall may leave only one beside that.
void BendSearch::direct(Cell cell) {
  const CellId id = grid_.shape.id(cell);
  const Bend& owner = bends_[owners_[id]];
  const Point back = tree().way_back(owner, Spot{cell}.point());
  const Point size{std::abs(back.x), std::abs(back.y)};
  const Rank rank = rank_of(cell);
  if (owner.kind != Bend::Kind::corner && std::max(size.x, size.y) < 0.5) {
    if (owner.kind == Bend::Kind::link_exit) return stranded_.emplace_back(rank, cell), void();
    labels_.directions()[id] = 0;
    return;
  }
  const auto takes = [&](Cell by) {
    const Cell next = grid_.wrapped(cell + by);
    if (!grid_.shape.contains(next) || !(rank_of(next) < rank) ||
        !scene_.passage().may_step(next, Cell{} - by)) {
      return false;
    }
    labels_.directions()[id] = std::uint8_t(move_by(by) + 1);
    return true;
  };
  const Cell diagonal{back.x < 0 ? -1 : 1, back.y < 0 ? -1 : 1};
  const Cell straight = size.x > size.y ? Cell{diagonal.x, 0} : Cell{0, diagonal.y};
  const bool slants =
      std::min(size.x, size.y) > (std::numbers::sqrt2 - 1) * std::max(size.x, size.y);
  if (takes(slants ? diagonal : straight) || takes(straight) || takes(diagonal - straight)) return;
  stranded_.emplace_back(rank, cell);
}

// Cells tie round the end of a fence and along a free link, and a disc passes cells that have no
// cost at all. The lowest ranks come first, so a route may stop where an earlier one has been.
Budget BendSearch::direct_along_route(Cell cell) {
  if (traced_.contains(cell)) return 1;
  const Rank rank = rank_of(cell);
  const std::uint32_t owner = owners_[grid_.shape.id(cell)];
  const Bend end = end_after(bends_[owner], owner, Spot{cell}.point(), rank.second);
  const auto leads_on = [&](Cell other) {
    return traced_.contains(other) || rank_of(other) < rank ||
           labels_.direction(grid_.shape.id(other)) == 0;
  };
  Way way;
  std::size_t steps = 0;
  for (std::size_t most = 1; steps == way.path.size(); most *= 2) {
    way.clear();
    const bool whole = tree().write(scene_.passage(), end, most, way);
    way.reverse();
    steps = std::size_t(std::ranges::find_if(way.path, leads_on) - way.path.begin());
    if (whole) break;
  }
  auto link = way.links.begin();
  for (std::size_t i = 0; i < steps; ++i) {
    const Cell here = way.path[i];
    const CellId id = grid_.shape.id(here);
    traced_.add(here);
    if (i + 1 == way.path.size()) {
      labels_.directions()[id] = 0;
    } else if (link != way.links.end() && link->step == i) {
      labels_.came_by(id, {here, kLinkMove, std::uint32_t(link++->link)});
    } else if (way.path[i + 1] != here) {
      labels_.directions()[id] = std::uint8_t(move_by(grid_.offset(here, way.path[i + 1])) + 1);
    }
  }
  return 1 + Budget(way.path.size() / 16);
}

void BendSearch::price(Cell cell) {
  const CellId id = grid_.shape.id(cell);
  double& cost = labels_.costs()[id];
  cost = (priced_ ? bends_[owners_[id]].paid : 0) + cost * gauge_.unit;
  if (!task_.directed) labels_.directions()[id] = 0;
}

}  // namespace wayfield::detail
