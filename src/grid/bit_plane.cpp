#include "grid/bit_plane.hpp"

#include <bit>
#include <cstring>

#include "base/compiler.hpp"

namespace wayfield::detail {
namespace {

static_assert(std::endian::native == std::endian::little, "bytes are packed to and from words");

/// Masks of the low half of every group of 64, 32, ... 2 bits.
constexpr std::array<Word, 6> kLowHalves{0x00000000FFFFFFFF, 0x0000FFFF0000FFFF,
                                         0x00FF00FF00FF00FF, 0x0F0F0F0F0F0F0F0F,
                                         0x3333333333333333, 0x5555555555555555};

Word mirrored(Word word) {
  WAYFIELD_UNROLL(6)
  for (std::size_t level = 0; level < kLowHalves.size(); ++level) {
    const int half = 32 >> level;
    word = ((word >> half) & kLowHalves[level]) | ((word & kLowHalves[level]) << half);
  }
  return word;
}

/// Swaps the off-diagonal quarters of the block, then those of each quarter, and so on.
void transpose(std::array<Word, 64>& block) {
  for (std::size_t level = 0; level < kLowHalves.size(); ++level) {
    const std::size_t half = std::size_t{32} >> level;
    for (std::size_t group = 0; group < 64; group += 2 * half) {
      for (std::size_t row = group; row < group + half; ++row) {
        const Word differing = ((block[row] >> half) ^ block[row + half]) & kLowHalves[level];
        block[row] ^= differing << half;
        block[row + half] ^= differing;
      }
    }
  }
}

}  // namespace

Word pack_flags(const std::array<std::uint8_t, 64>& flags) {
  Word word = 0;
  for (std::size_t byte = 0; byte < 8; ++byte) {
    Word eight = 0;
    std::memcpy(&eight, &flags[byte * 8], sizeof eight);
    // The product gathers the low bit of each byte in the top byte.
    word |= ((eight * 0x0102040810204080) >> 56) << (byte * 8);
  }
  return word;
}

void BitPlane::fill(Rect area, bool value) {
  change_words(
      area, [&](Word& word, Word bits, Cell, int) { word = value ? word | bits : word & ~bits; });
}

void BitPlane::copy(const BitPlane& source, Rect area) {
  if (area == shape_.whole()) {
    std::copy_n(source.words_.data(), words_.size(), words_.data());
    return;
  }
  change_words(area, [&](Word& word, Word bits, Cell first, int) {
    word = (word & ~bits) | (source.row(first.y)[first.x >> 6] & bits);
  });
}

void BitPlane::copy_transposed(const BitPlane& source, Rect area) {
  constexpr std::int64_t kCellsWorthABlock = 128;
  if (std::int64_t{area.width} * area.height < kCellsWorthABlock) {
    for_each_cell(area, [&](Cell cell) { set({cell.y, cell.x}, source.test(cell)); });
    return;
  }
  for (int top = area.y & ~63; top < bottom(area); top += 64) {
    for (int word = first_word(area); word < end_word(area); ++word) {
      std::array<Word, 64> block{};
      const int rows = std::min(64, source.shape_.height - top);
      for (int i = 0; i < rows; ++i) block[std::size_t(i)] = source.row(top + i)[word];
      transpose(block);
      const int columns = std::min(64, source.shape_.width - word * 64);
      for (int i = 0; i < columns; ++i) row(word * 64 + i)[top >> 6] = block[std::size_t(i)];
    }
  }
}

void BitPlane::copy_mirrored(const BitPlane& source, Rect area) {
  for (int y = area.y; y < bottom(area); ++y) {
    const Word* from = source.row(y);
    Word* last = row(y) + row_words() - 1;
    for (int word = first_word(area); word < end_word(area); ++word)
      last[-word] = mirrored(from[word]);
  }
}

}  // namespace wayfield::detail
