#include "index/covering_search.hpp"

#include <algorithm>
#include <bit>

namespace wayfield::detail {
namespace {

/// How many steps a covered way goes on for, once it has left the uncovered cells behind.
constexpr int kRim = 16;

constexpr std::uint64_t kMoveBits = 7;
constexpr std::uint64_t kUncovered = 8;
/// Costs tie if they are within so many units of their last place.
constexpr std::uint64_t kTie = 64;

/// An uncovered way has a handicap, so that it loses a tie.
std::uint64_t label_of(double cost, bool uncovered, Move move) {
  const std::uint64_t bits = ~std::bit_cast<std::uint64_t>(cost) & ~(kUncovered | kMoveBits);
  return bits - (uncovered ? 2 * kTie - kUncovered : 0) + move;
}

/// No way can improve on it.
constexpr std::uint64_t kRootLabel = ~kMoveBits;

}  // namespace

StepScale StepScale::of(Model& model) {
  constexpr CellId kOneIn = 61;
  const StepGraph graph(model, false);
  StepScale scale;
  std::vector<double> sample;
  for_each_cell(model.shape().whole(), [&](Cell cell) {
    graph.for_each_near_edge(cell, [&](Edge edge) {
      const double step = graph.price(cell, edge);
      scale.least = std::min(scale.least, step);
      if (model.shape().id(cell) % kOneIn == 0) sample.push_back(step);
    });
  });
  scale.cheap = std::clamp(typical_low(std::move(sample)), 1e-290, 1e290);
  return scale;
}

CoveringSearch::CoveringSearch(Model& model, const BitPlane& junctions, StepScale scale)
    : model_(model),
      junctions_(junctions),
      shape_(model.shape()),
      scale_(scale),
      // An odd number of cache lines, so that the rows do not compete for a few sets.
      stride_((std::size_t(shape_.width + 9) / 8 | 1) * 8),
      labels_(std::uint64_t{stride_} * std::uint64_t(shape_.height + 2)) {
  for (Move move = 0; move < offsets_.size(); ++move) {
    offsets_[move] = kMoves[move].y * std::ptrdiff_t(stride_) + kMoves[move].x;
  }
}

void CoveringSearch::begin(Cell root, bool backward) {
  for (const std::size_t at : labelled_) labels_[at] = 0;
  labelled_.clear();
  visits_.clear();
  masks_ = model_.masks(backward).near();
  backward_ = backward;
  swamped_ = false;
  frontier_.begin({1 / scale_.cheap}, 0, kInfinity);
  reach({kRootLabel, 0, root}, false);
}

void CoveringSearch::reach(const Node& node, bool in_order) {
  labelled_.push_back(place(node.cell));
  labels_[place(node.cell)] = node.label;
  frontier_.push(node, node.cost, in_order);
}

/// It prices every neighbour with no branch, and then visits the few that improve.
void CoveringSearch::expand(const Node& node, const auto& price) {
  swamped_ |= node.cost > scale_.least * 0x1p40;
  if (swamped_) return;
  const Label* const here = &labels_[place(node.cell)];
  bool uncovered = (node.label & kUncovered) != 0;
  int life = kRim;
  if (uncovered) {
    visits_.push_back({node.cost, node.cell});
    uncovered = !junctions_.test(node.cell) || node.label == kRootLabel;
  } else {
    Label around = 0;
    for (const std::ptrdiff_t offset : offsets_) around |= here[offset];
    if ((around & kUncovered) == 0) life = node.life - 1;
    if (life < 0) return;
  }
  const MoveSet legal = masks_[shape_.id(node.cell)];
  std::array<double, 8> steps{};
  MoveSet better = 0;
  WAYFIELD_UNROLL(8)
  for (Move move = 0; move < steps.size(); ++move) {
    steps[move] = price(node.cell, move, holds(legal, move));
    const Label label = label_of(node.cost + steps[move], uncovered, 0);
    better |= MoveSet{label - kTie > here[offsets_[move]]} << move;
  }
  for_each_move(better & legal, [&](Move move) {
    const double cost = node.cost + steps[move & 7];
    reach({label_of(cost, uncovered, move), cost, moved(node.cell, move & 7), life},
          steps[move & 7] < scale_.cheap);
  });
}

Progress CoveringSearch::advance(Budget& budget) {
  const auto run = [&](const auto& price) {
    const auto outdated = [&](const Node& node) { return labels_[place(node.cell)] != node.label; };
    const Progress progress = with_isa(model_.isa(), [&] {
      return best_first(frontier_, budget, outdated,
                        [&](const Node& node) { expand(node, price); });
    });
    return swamped_ ? Progress::gave_up : progress;
  };
  const StepCosts& costs = model_.step_costs();
  const auto on_the_level = [&](const auto* charges) {
    return run([=, shape = shape_, moves = costs.moves, shares = costs.shares(backward_),
                offsets = id_offsets(shape_)](Cell cell, Move move, bool legal) {
      const CellId id = shape.id(cell);
      const CellId next = id + (offsets[move] & (0U - CellId{legal}));
      return moves->lengths_from(cell.y)[move] * shares(double{charges[id]}, double{charges[next]});
    });
  };
  const LayerView charges = costs.charges;
  return charges.floats != nullptr ? on_the_level(charges.floats) : on_the_level(charges.doubles);
}

bool CoveringSearch::stands(const Visit& visit) const {
  const Label label = labels_[place(visit.cell)];
  return label == kRootLabel || (label & ~kMoveBits) == label_of(visit.cost, true, 0);
}

Move CoveringSearch::way_back(Cell cell) const {
  const Label label = labels_[place(cell)];
  return label == kRootLabel ? kNoMove : opposite(Move(label & kMoveBits));
}

}  // namespace wayfield::detail
