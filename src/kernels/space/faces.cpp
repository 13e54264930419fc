#include "kernels/space/faces.hpp"

#include <algorithm>
#include <bit>

namespace wayfield::detail::space {
namespace {

// Each cost is stored as its difference from the last finite one, in an order that turns at the end
// of each row. Few differences occur, so a relief is a byte for each voxel, and then their palette.
constexpr std::size_t kIndexWords = kBlockRows / 8;

constexpr std::size_t winding(std::size_t i) { return (i & kBlockSide) != 0 ? i ^ kBlockPitch : i; }

}  // namespace

Face Reliefs::pack(const FaceCosts& costs) {
  std::array<Word, kIndexWords + kBlockRows> words;
  std::fill_n(words.begin(), kIndexWords, 0);
  Word* palette = &words[kIndexWords];
  std::size_t count = 0;
  std::array<std::uint8_t, 256> guesses{};
  // Costs past the horizon are of no use, and would round the differences.
  const auto capped = [](double cost) {
    return cost == kInfinity ? cost : std::min(cost, double(2 * kHorizon));
  };
  const double least = capped(std::ranges::min(costs));
  double last = least;
  for (std::size_t i = 0; i < kBlockRows; ++i) {
    const double cost = capped(costs[winding(i)]);
    const auto rise = std::bit_cast<Word>(cost - last);
    if (cost != kInfinity) last = cost;
    std::uint8_t& index = guesses[rise * 0x9E3779B97F4A7C15 >> 56];
    if (index >= count || palette[index] != rise) {
      index = std::uint8_t(std::find(palette, palette + count, rise) - palette);
      if (index == count) palette[count++] = rise;
    }
    words[i / 8] |= Word{index} << i % 8 * 8;
  }
  return {least, dictionary_.number_of({words.data(), kIndexWords + count})};
}

void Reliefs::unpack(Face face, FaceCosts& costs) const {
  if (face.relief == 0) return costs.fill(kInfinity);
  const std::span<const Word> words = dictionary_[face.relief];
  double last = face.least;
  for (std::size_t i = 0; i < kBlockRows; ++i) {
    const auto rise = std::bit_cast<double>(words[kIndexWords + (words[i / 8] >> i % 8 * 8 & 255)]);
    costs[winding(i)] = last + rise;
    last += rise == kInfinity ? 0 : rise;
  }
}

}  // namespace wayfield::detail::space
