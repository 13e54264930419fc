#pragma once

// A volume of walls is kept as bits from the start, since a byte for each cell may be too much.

#include <algorithm>
#include <array>
#include <cstring>
#include <span>
#include <vector>

#include "grid/bit_plane.hpp"
#include "io/reading.hpp"

namespace wayfield::io {

/// Whether the options make each number a wall or a plain open cell. So it is if they give no
/// meaning at all, which is then refused at the first block and not after the whole file.
[[nodiscard]] bool gives_only_walls(const LoadOptions& options);

/// Gives a volume its `wall_bits`, all alike.
void fill_wall_bits(Reading& volume, bool is_wall);

inline void set_wall_bit(Layers& layers, std::size_t index, bool is_wall) {
  std::uint64_t& word = layers.wall_bits[index / 64];
  word = (word & ~(std::uint64_t{1} << index % 64)) | std::uint64_t{is_wall} << index % 64;
}

/// Turns a volume's numbers into its walls and markers as they are read, a block at a time.
class WallPacker {
 public:
  /// The numbers come with z running fastest if they are `by_columns`, and else x. `volume` has its
  /// size. The arguments must outlive it.
  WallPacker(const Source& source, const LoadOptions& options, bool by_columns, Reading& volume);

  /// Each block but the last has a multiple of 64 numbers. They are judged as `Kept`.
  template <class Kept, class Stored>
  void add(std::span<const Stored> block) {
    if (zero_is_open_) {
      add_plain<Kept>(block);
    } else {
      std::vector<Kept> values;
      std::vector<std::size_t> firsts;
      for (std::size_t i = 0; i < block.size(); i = end_of_run(block, i)) {
        values.push_back(static_cast<Kept>(block[i]));
        firsts.push_back(count_ + i);
      }
      firsts.push_back(count_ + block.size());
      add_runs(std::move(values), firsts);
    }
    count_ += block.size();
  }

  void finish();

 private:
  template <class Stored>
  static std::size_t end_of_run(std::span<const Stored> block, std::size_t at) {
    const auto repeats = [&](std::size_t count) {
      return at + count < block.size() &&
             std::memcmp(&block[at], &block[at + 1], count * sizeof(Stored)) == 0;
    };
    if (!repeats(1)) return at + 1;
    while (repeats(32)) at += 32;
    while (repeats(1)) ++at;
    return at + 1;
  }

  template <class Kept, class Stored>
  void add_plain(std::span<const Stored> block) {
    static constexpr std::array<Stored, 64> kZeros{};
    for (std::size_t first = 0; first < block.size(); first += 64) {
      const std::size_t count = std::min<std::size_t>(64, block.size() - first);
      if (count == 64 && std::memcmp(&block[first], kZeros.data(), sizeof kZeros) == 0) continue;
      std::array<std::uint8_t, 64> flags{};
      for (std::size_t i = 0; i < count; ++i) flags[i] = static_cast<Kept>(block[first + i]) != 0;
      volume_.layers.wall_bits[(count_ + first) / 64] = detail::pack_flags(flags);
    }
  }

  /// Run i holds `values[i]` from `firsts[i]` up to the next run's first.
  void add_runs(Values values, std::span<const std::size_t> firsts);
  /// Of the cell at this position in the file.
  [[nodiscard]] std::size_t index_of(std::size_t position) const;

  const Source& source_;
  const LoadOptions& options_;
  bool by_columns_;
  bool zero_is_open_;  // And every other number is a wall that names no place.
  Reading& volume_;
  std::size_t count_ = 0;
};

}  // namespace wayfield::io
