#include "kernels/taut/kept_bends.hpp"

#include "search/packing.hpp"

namespace wayfield::detail {
namespace {

/// No cell that a route passes costs more than its end, so all of them are within the bounds.
class StepsOfField final : public KeptSteps {
 public:
  explicit StepsOfField(const FieldData& field) : field_(field) {}

  [[nodiscard]] bool allow(Cell from, Cell by) const override {
    from = field_.lattice.wrapped(from);
    return field_.bounds.contains(from) &&
           holds(field_.moves[position_in(field_.bounds, from)], move_by(by));
  }

 private:
  const FieldData& field_;
};

}  // namespace

bool KeptBends::write(const FieldData& field, Cell cell, std::size_t most_bends, Way& way) const {
  const std::uint32_t owner = owners_[position_in(field.bounds, cell)];
  const Bend& from = bends_[owner];
  const Point centre = Spot{cell}.point();
  const Bend end =
      end_after(from, owner, centre, from.length + gauge_.length(minus(centre, from.at)));
  const StepsOfField steps(field);
  way.clear();
  return BendTree(field.lattice, gauge_, bends_)
      .write(Passage(field.lattice, steps), end, most_bends, way);
}

Route KeptBends::route(const FieldData& field, Cell cell) const {
  Way way;
  write(field, cell, bends_.size(), way);
  return route_in(field, std::move(way));
}

std::optional<Point> KeptBends::corner(const FieldData& field, Cell cell) const {
  if (field.directions[position_in(field.bounds, cell)] == 0) return std::nullopt;
  const Bend* bend = &bends_[owners_[position_in(field.bounds, cell)]];
  const Point leg = minus(Spot{cell}.point(), bend->at);
  if (gauge_.radius == 0 && !field.lattice.wraps() && leg != Point{}) {
    // A leg does not end at a corner that it only grazes.
    while (bend->kind == Bend::Kind::corner && bend->by.x * leg.y == bend->by.y * leg.x &&
           bend->by.x * leg.x > 0) {
      bend = &bends_[bend->parent];
    }
    return bend->at;
  }
  // The first point of part of a route may be no turn, and a jump at an edge may follow it.
  Way way;
  for (std::size_t most = 2; !write(field, cell, most, way) && way.points.size() < 4;) most *= 2;
  if (way.points.size() < 2) return std::nullopt;
  return way.points[way.points.size() - 2];
}

Point KeptBends::way_back(const FieldData& field, Cell cell) const {
  const std::size_t at = position_in(field.bounds, cell);
  if (field.costs[at] != kInfinity) {
    const Point back =
        BendTree(field.lattice, gauge_, bends_).way_back(bends_[owners_[at]], Spot{cell}.point());
    if (std::abs(back.x) + std::abs(back.y) > 1e-6) return back;
  }
  return Spot{field.offsets[field.directions[at] - 1U]}.point();
}

std::optional<std::size_t> KeptBends::start(const FieldData& field, Cell cell) const {
  return bends_[owners_[position_in(field.bounds, cell)]].start;
}

std::vector<std::uint8_t> KeptBends::bytes() const {
  std::vector<std::uint8_t> all{kTag};
  pack(std::span(&gauge_, 1), all);
  pack(bends_, all);
  pack(owners_, all);
  return all;
}

std::shared_ptr<const FieldLegs> KeptBends::restored(const FieldData& field,
                                                     std::span<const std::uint8_t> bytes) {
  if (bytes.empty() || bytes[0] != kTag) return nullptr;
  bytes = bytes.subspan(1);
  std::vector<Gauge> gauge;
  std::vector<Bend> bends;
  Buffer<std::uint32_t> owners;
  if (!unpack(bytes, gauge) || !unpack(bytes, bends) || !unpack(bytes, owners) || !bytes.empty() ||
      gauge.size() != 1 || owners.size() != field.costs.size() ||
      (gauge[0].radius == 0 && field.moves.empty()) ||
      !BendTree(field.lattice, gauge[0], bends).is_sound()) {
    return nullptr;
  }
  for (std::size_t at = 0; at < owners.size(); ++at) {
    if (field.costs[at] != kInfinity && (owners[at] == 0 || owners[at] >= bends.size()))
      return nullptr;
  }
  return std::make_shared<KeptBends>(gauge[0], std::move(bends), std::move(owners));
}

}  // namespace wayfield::detail
