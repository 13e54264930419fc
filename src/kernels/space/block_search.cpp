#include "kernels/space/block_search.hpp"

#include <bit>

namespace wayfield::detail::space {
namespace {

// In expansions of a search by voxels that take as long.
constexpr Budget kWorkToLookUp = 8;
constexpr Budget kWorkToSettle = 512;

constexpr std::size_t kMostCases = 1 << 16;
/// Of the detour so far. The blocks on the rim of a band are visited again with the next, and those
/// past the true cost are visited in vain.
constexpr double kBandGrowth = 0.25;

}  // namespace

BlockSearch::BlockSearch(const Course& course, Ticks bound, Isa isa)
    : course_(course),
      isa_(isa),
      blocks_(course),
      records_(blocks_.count()),
      band_(double(bound)),
      best_(double(course.limit())) {
  add_ports();
  for (const Cell cell : course.origins()) {
    const Voxel at = course.grid().voxel_of(cell);
    first_promise_ = std::min(first_promise_, double(course.estimate(at)));
  }
  band_ += (band_ - first_promise_) * kBandGrowth;
  for (const Cell cell : course.origins()) {
    give(*port_at(course.grid().voxel_of(cell)), 0, Port::kNoLink);
  }
}

Progress BlockSearch::advance(Budget& budget) {
  while (budget > 0) {
    if (due_.empty() && !widen_band()) {
      return found() && best_ >= double(kHorizon) ? Progress::gave_up : Progress::ended;
    }
    const auto [first, block] = due_.top();
    due_.pop();
    Record& record = records_[block];
    if (record.state != State::due || record.first != first) continue;
    record.state = State::settled;
    if (record.promise >= best_) continue;
    if (first >= double(kHorizon)) return Progress::gave_up;
    budget -= visit(block);
  }
  return Progress::running;
}

void BlockSearch::wake(BlockId block, double first, double promise) {
  if (promise >= best_) return;
  Record& record = records_[block];
  if (record.state == State::settled) record.first = record.promise = kInfinity;
  const bool sooner = first < record.first;
  record.first = std::min(record.first, first);
  record.promise = std::min(record.promise, promise);
  if (record.promise <= band_) {
    if (sooner || record.state != State::due) due_.emplace(record.first, block);
    record.state = State::due;
  } else if (record.state == State::settled) {
    waiting_.push_back(block);
    record.state = State::waiting;
  }
}

bool BlockSearch::widen_band() {
  double least = kInfinity;
  for (const BlockId block : waiting_) {
    if (records_[block].state == State::waiting) least = std::min(least, records_[block].promise);
  }
  if (least >= best_) return false;
  band_ = least + (least - first_promise_) * kBandGrowth + double(kBlockPitch * kStepTicks);
  std::erase_if(waiting_, [&](BlockId block) {
    Record& record = records_[block];
    if (record.state == State::waiting && record.promise <= band_) {
      record.state = State::due;
      due_.emplace(record.first, block);
    }
    return record.state != State::waiting;
  });
  return true;
}

BlockSearch::Faces BlockSearch::faces_of(BlockId block) const {
  Faces faces{};
  for (unsigned sides = blocks_.inner_faces(block); sides != 0; sides &= sides - 1) {
    const auto side = unsigned(std::countr_zero(sides));
    const Record& owner = records_[(side & 1) != 0 ? blocks_.beyond(block, side) : block];
    faces[side] = {owner.least[side / 2], owner.relief[side / 2]};
  }
  return faces;
}

void BlockSearch::store(BlockId block, unsigned side, Face face) {
  Record& owner = records_[(side & 1) != 0 ? blocks_.beyond(block, side) : block];
  owner.least[side / 2] = face.least;
  owner.relief[side / 2] = face.relief;
}

Budget BlockSearch::visit(BlockId block) {
  const Faces faces = faces_of(block);
  const Word kind = blocks_.kind(block);
  if (records_[block].has_ports) {
    Outcome outcome{};
    work_out(block, faces, 0, outcome);
    read_ports(block);
    return kWorkToSettle;
  }

  double base = kInfinity;
  for (const Face& face : faces) base = face.relief == 0 ? base : std::min(base, face.least);
  std::array<Word, 1 + kFaces + kFaces / 2> key{kind << kFaces | blocks_.inner_faces(block)};
  for (unsigned side = 0; side < kFaces; ++side) {
    if (faces[side].relief == 0) continue;
    key[1 + side] = Word(Ticks(faces[side].least - base));
    key[1 + kFaces + side / 2] |= Word{faces[side].relief} << side % 2 * 32;
  }
  if (outcomes_.size() == kMostCases) {
    cases_ = {};
    outcomes_.clear();
  }
  const std::uint32_t number = cases_.number_of(key);
  if (number > outcomes_.size()) {
    work_out(block, faces, base, outcomes_.emplace_back());
    return kWorkToSettle;
  }

  const Voxel corner = blocks_.corner(block);
  for (unsigned side = 0; side < kFaces; ++side) {
    const auto& [face, first] = outcomes_[number - 1][side];
    if (face.relief == 0) continue;
    store(block, side, {base + face.least, face.relief});
    wake(blocks_.beyond(block, side), base + first, base + first + estimate_from(corner, side));
  }
  return kWorkToLookUp;
}

double BlockSearch::estimate_from(Voxel corner, unsigned side) const {
  return double(course_.estimate(
      {corner + place_on_face(side, 0), corner + place_on_face(side, kBlockRows - 1)}));
}

void BlockSearch::settle(BlockId block, const Faces& faces, Block& costs) {
  costs.clear();
  for (unsigned side = 0; side < kFaces; ++side) {
    reliefs_.unpack(faces[side], before_[side]);
    if (faces[side].relief != 0) costs.lower_face(side, before_[side]);
  }
  for (const Port& port : ports_in(block)) costs.lower(port.at - blocks_.corner(block), port.given);
  OpenRows open;
  blocks_.read(block, open);
  costs.settle(course_.flight(), open, isa_);
}

void BlockSearch::work_out(BlockId block, const Faces& faces, double base, Outcome& outcome) {
  settle(block, faces, inside_);
  const Voxel corner = blocks_.corner(block);
  for (unsigned sides = blocks_.inner_faces(block); sides != 0; sides &= sides - 1) {
    const auto side = unsigned(std::countr_zero(sides));
    FaceCosts after;
    inside_.read_face(side, after);
    double first = kInfinity;
    double promise = kInfinity;
    const double onward = estimate_from(corner, side);
    for (std::size_t i = 0; i < kBlockRows; ++i) {
      if (after[i] == before_[side][i]) continue;
      first = std::min(first, after[i]);
      // Once the block is sure to be due, a looser bound will do.
      if (after[i] + onward >= promise || promise <= band_) continue;
      promise =
          std::min(promise, after[i] + double(course_.estimate(corner + place_on_face(side, i))));
    }
    if (first == kInfinity) continue;
    const Face face = reliefs_.pack(after);
    outcome[side] = {{face.least - base, face.relief}, first - base};
    store(block, side, face);
    wake(blocks_.beyond(block, side), first, promise <= band_ ? first + onward : promise);
  }
}

}  // namespace wayfield::detail::space
