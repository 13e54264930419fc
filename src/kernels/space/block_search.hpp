#pragma once

#include <queue>
#include <span>
#include <utility>
#include <vector>

#include "kernels/space/blocks.hpp"
#include "kernels/space/faces.hpp"

namespace wayfield::detail::space {

/// One search, for a route whose detour leaves too many voxels in question to visit each.
///
/// Costs are kept only on the faces of blocks. A visit to a block settles its inside from its
/// faces, lowers those, and wakes the blocks beyond. What comes of a visit depends only on the
/// block's walls and on how its faces' costs lie to each other, and in open space the same cases
/// come again and again. So each is worked out once and then looked up, as in Gosper's "Exploiting
/// Regularities in Large Cellular Spaces" (1984).
class BlockSearch {
 public:
  /// No route costs less than the bound.
  BlockSearch(const Course& course, Ticks bound, Isa isa);

  /// It gives up at the horizon.
  [[nodiscard]] Progress advance(Budget& budget);

  [[nodiscard]] bool found() const { return arrival_ != nullptr; }
  /// From a start to a goal.
  void trace(Way& way);

 private:
  enum class State : std::uint8_t { settled, waiting, due };
  /// All zeros until the search comes near.
  struct Record {
    std::array<double, 3> least;  ///< With `relief`, the block's three low faces.
    std::array<std::uint32_t, 3> relief;
    State state;
    bool has_ports;
    /// Of the voxels that were lowered since its last visit: their least cost, and a lower bound on
    /// any route through them.
    double first;
    double promise;
  };

  /// An origin, a target or the end of a link. It belongs to its voxel's home block.
  struct Port {
    static constexpr std::uint32_t kNoLink = ~0U;

    BlockId block = 0;
    Voxel at;
    bool target = false;
    double given = kInfinity;  ///< Its cost as an origin, or by way of the link.
    std::uint32_t link = kNoLink;
    double cost = kInfinity;  ///< At its block's last visit.
  };

  /// What a visit does to one face. Costs count from the least on any face before it.
  struct Change {
    Face face;  ///< It has no relief if nothing was lowered.
    double first = 0;
  };
  using Outcome = std::array<Change, kFaces>;
  using Faces = std::array<Face, kFaces>;

  void add_ports();
  [[nodiscard]] std::span<Port> ports_in(BlockId block);
  [[nodiscard]] Port* port_at(Voxel at);
  void give(Port& port, double cost, std::uint32_t link);
  void read_ports(BlockId block);

  void wake(BlockId block, double first, double promise);
  [[nodiscard]] bool widen_band();
  /// Returns the work that it took.
  [[nodiscard]] Budget visit(BlockId block);
  [[nodiscard]] Faces faces_of(BlockId block) const;
  [[nodiscard]] double estimate_from(Voxel corner, unsigned side) const;
  void settle(BlockId block, const Faces& faces, Block& costs);
  void work_out(BlockId block, const Faces& faces, double base, Outcome& outcome);
  void store(BlockId block, unsigned side, Face face);

  const Course& course_;
  Isa isa_;
  Blocks blocks_;
  Buffer<Record> records_;
  std::vector<Port> ports_;  ///< By block, and then by voxel.
  Reliefs reliefs_;
  Dictionary cases_;
  std::vector<Outcome> outcomes_;  ///< Of each case.

  /// Blocks whose promise is within the band are due, and go by their first cost. That way a block
  /// comes after those that feed it, and most are visited once.
  double band_;
  double first_promise_ = kInfinity;
  using Due = std::pair<double, BlockId>;
  std::priority_queue<Due, std::vector<Due>, std::greater<>> due_;
  std::vector<BlockId> waiting_;

  double best_;
  const Port* arrival_ = nullptr;
  Block inside_;
  std::array<FaceCosts, kFaces> before_{};
};

}  // namespace wayfield::detail::space
