#include <algorithm>
#include <tuple>

#include "kernels/space/block_search.hpp"

// Where the routes of a search by blocks begin, end and take links, and how one is traced.

namespace wayfield::detail::space {
namespace {

constexpr auto order_of(Voxel at) { return std::tuple(at.z, at.y, at.x); }

}  // namespace

void BlockSearch::add_ports() {
  const GridData& grid = course_.grid();
  const auto add = [&](Cell cell) {
    if (!course_.stands(cell)) return;
    ports_.push_back({.block = blocks_.home(grid.voxel_of(cell)), .at = grid.voxel_of(cell)});
    records_[ports_.back().block].has_ports = true;
  };
  std::ranges::for_each(course_.origins(), add);
  std::ranges::for_each(course_.targets(), add);
  for (const auto& end : grid.link_ends) add(grid.shape.cell(end.first));
  std::ranges::sort(ports_, {},
                    [](const Port& port) { return std::pair(port.block, order_of(port.at)); });
  ports_.erase(std::ranges::unique(ports_, {}, &Port::at).begin(), ports_.end());
  for (const Cell cell : course_.targets()) {
    if (Port* port = port_at(grid.voxel_of(cell))) port->target = true;
  }
}

std::span<BlockSearch::Port> BlockSearch::ports_in(BlockId block) {
  if (!records_[block].has_ports) return {};
  return std::ranges::equal_range(ports_, block, {}, &Port::block);
}

BlockSearch::Port* BlockSearch::port_at(Voxel at) {
  const std::span<Port> ports = ports_in(blocks_.home(at));
  const auto port = std::ranges::lower_bound(ports, order_of(at), {},
                                             [](const Port& one) { return order_of(one.at); });
  return port != ports.end() && port->at == at ? &*port : nullptr;
}

void BlockSearch::give(Port& port, double cost, std::uint32_t link) {
  if (cost >= std::min(port.given, port.cost)) return;
  port.given = cost;
  port.link = link;
  wake(port.block, cost, cost + double(course_.estimate(port.at)));
}

void BlockSearch::read_ports(BlockId block) {
  for (Port& port : ports_in(block)) {
    const double cost = inside_.at(port.at - blocks_.corner(block));
    if (cost >= port.cost) continue;
    port.cost = cost;
    if (port.target && cost < best_) {
      best_ = cost;
      arrival_ = &port;
    }
    course_.for_each_link(port.at, [&](Voxel to, Ticks price, std::uint32_t link) {
      give(*port_at(to), cost + double(price), link);
    });
  }
}

void BlockSearch::trace(Way& way) {
  // The blocks on the way are settled once more. Those that meet at a voxel differ in parity.
  struct Settled {
    std::optional<BlockId> block;
    Block costs;
  };
  std::vector<Settled> settled(8);
  const auto cost_in = [&](BlockId block, Voxel at) {
    const Voxel corner = blocks_.corner(block);
    Settled& slot = settled[std::size_t(corner.x % 2 + corner.y % 2 * 2 + corner.z % 2 * 4)];
    if (std::exchange(slot.block, block) != block) settle(block, faces_of(block), slot.costs);
    return slot.costs.at(at - corner);
  };

  const Flight& flight = course_.flight();
  Voxel at = arrival_->at;
  double cost = best_;
  const auto came_by = [&](unsigned move) {
    const Cube back = cube_allows(course_.open_around(at), flight.corners());
    if ((flight.moves() >> move & back >> opposite_bit(move) & 1) == 0) return false;
    const Voxel from = at - kOffsets[move];
    bool tight = false;
    blocks_.for_each_holding(from, at, [&](BlockId block) {
      tight = tight || cost_in(block, from) + double(flight.price(move)) == cost;
    });
    return tight;
  };

  for (unsigned move = kMiddleBit;;) {
    way.path.push_back(course_.grid().cell_of(at));
    if (const Port* port = port_at(at); port != nullptr && port->given == cost) {
      if (port->link == Port::kNoLink) break;
      way.links.push_back({way.path.size() - 1, port->link});
      cost -= double(flight.ticks_of(course_.grid().links[port->link].cost));
      at = course_.other_end(at, port->link);
      continue;
    }
    // It keeps straight on for as long as it can.
    for (unsigned tried = 0; !came_by(move); move = tried++) assert(tried < kCubeBits);
    cost -= double(flight.price(move));
    at = at - kOffsets[move];
  }
  if (!course_.backward()) way.reverse();
}

}  // namespace wayfield::detail::space
