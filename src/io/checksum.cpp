#include "io/checksum.hpp"

#include <bit>
#include <cstring>
#include <utility>

namespace wayfield::io {
namespace {

std::uint64_t mixed(std::uint64_t state, std::uint64_t word) {
  const std::uint64_t product = (state ^ word) * 0x9E3779B97F4A7C15U;
  return product ^ (product >> 32);
}

/// Takes each number as a double, so that equal values give equal prints.
class Print {
 public:
  template <class... Numbers>
  void add(Numbers... numbers) {
    (add_word(std::bit_cast<std::uint64_t>(static_cast<double>(numbers) + 0.0)), ...);
  }
  void add_word(std::uint64_t word) { state_ = mixed(state_ + 1, word); }
  [[nodiscard]] std::uint64_t value() const { return state_; }

 private:
  std::uint64_t state_ = 0;
};

/// Adds nothing for a plain grid, so that its print is what version 1 stored.
void add_shapes(Print& print, const detail::GridData& grid) {
  if (grid.hexagons() || grid.wraps()) print.add(int(grid.hex), int(grid.wrap));
  for (std::size_t id = 0; id < grid.sides.size(); ++id) {
    if (grid.sides[id] != 0) print.add(id, grid.sides[id]);
  }
  for (const auto& [from, to, cost, one_way] : grid.links) {
    if (cost < kInfinity) print.add(from.x, from.y, to.x, to.y, cost, one_way);
  }
}

}  // namespace

void Checksum::add(std::string_view bytes) {
  std::uint64_t state = state_;
  while (!bytes.empty()) {
    if (size_ % 8 == 0 && bytes.size() >= 8) {
      const std::size_t whole = bytes.size() / 8 * 8;
      for (std::size_t at = 0; at < whole; at += 8) {
        std::uint64_t word = 0;
        std::memcpy(&word, bytes.data() + at, 8);
        state = mixed(state, word);
      }
      size_ += whole;
      bytes.remove_prefix(whole);
      continue;
    }
    word_[size_++ % 8] = bytes.front();
    bytes.remove_prefix(1);
    if (size_ % 8 == 0)
      state = mixed(state, std::bit_cast<std::uint64_t>(std::exchange(word_, {})));
  }
  state_ = state;
}

std::uint64_t Checksum::value() const {
  return mixed(size_ % 8 == 0 ? state_ : mixed(state_, std::bit_cast<std::uint64_t>(word_)), size_);
}

std::uint64_t fingerprint(const detail::GridData& grid) {
  const detail::LayerView costs(grid.costs);
  const detail::LayerView heights(grid.heights);
  Print print;
  // The precision of heights decides how a limit on them is rounded.
  print.add(grid.shape.width, grid.shape.height, bool(costs), grid.heights.index(),
            !grid.classes.empty());
  for (int y = 0; y < grid.shape.height; ++y) {
    print.add(grid.cell_size(y).x, grid.cell_size(y).y);
    for (int word = 0; word < grid.open.row_words(); ++word) print.add_word(grid.open.row(y)[word]);
  }
  add_shapes(print, grid);
  // Rows alone do not tell where one floor ends and the next begins.
  if (grid.volume) print.add(grid.floors, grid.cell_depth);
  if (grid.timed) print.add(grid.timed);
  for (std::size_t id = 0; id < grid.driven.size(); ++id) {
    if (grid.driven[id] != 0) print.add(id);
  }
  detail::LayerView(grid.friction).visit([&](const auto* friction) {
    detail::for_each_cell(grid.shape.whole(), [&](Cell cell) {
      if (grid.open.test(cell)) print.add(friction[grid.shape.id(cell)]);
    });
  });
  if (!costs && !heights && grid.classes.empty()) return print.value();
  detail::for_each_cell(grid.shape.whole(), [&](Cell cell) {
    const detail::CellId id = grid.shape.id(cell);
    if (grid.open.test(cell)) print.add(costs.at(id, 1), heights.at(id, 0), grid.class_at(id));
  });
  return print.value();
}

}  // namespace wayfield::io
