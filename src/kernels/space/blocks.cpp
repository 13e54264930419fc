#include "kernels/space/blocks.hpp"

#include <bit>

namespace wayfield::detail::space {

Blocks::Blocks(const Course& course) : course_(course) {
  const auto along = [](int voxels) { return std::max(voxels - 2, 0) / kBlockPitch + 1; };
  const Voxel size = course.size();
  extent_ = {along(size.x), along(size.y), along(size.z)};
  strides_ = {1, BlockId(extent_.x), BlockId(extent_.x) * BlockId(extent_.y)};
  kinds_ = Buffer<std::uint32_t>(std::uint64_t{strides_[2]} * std::uint64_t(extent_.z));
  if (course.covered() == nullptr) return;
  for (const Cell cell : course.covered()->cells()) {
    const Voxel at = course.grid().voxel_of(cell);
    for_each_holding(at, at, [&](BlockId block) { kinds_[block] = kUnreadKind; });
  }
}

unsigned Blocks::inner_faces(BlockId block) const {
  const auto along = [](int first, int voxels) {
    return unsigned{first > 0} | unsigned{first + kBlockSide < voxels} << 1;
  };
  const Voxel first = corner(block);
  const Voxel size = course_.size();
  return along(first.x, size.x) | along(first.y, size.y) << 2 | along(first.z, size.z) << 4;
}

std::uint32_t Blocks::kind(BlockId block) {
  if (kinds_[block] == kUnknownKind) survey_around(block);
  if (kinds_[block] != kUnreadKind) return kinds_[block];
  OpenRows open;
  read(block, open);
  // Only the words that differ from the floor below are kept, after one that says which they are.
  constexpr std::size_t kWords = sizeof(open) / sizeof(Word);
  constexpr std::size_t kFloorWords = kWords / kBlockSide;
  const auto words = std::bit_cast<std::array<Word, kWords>>(open);
  std::array<Word, kWords + 1> kept{};
  std::size_t count = 1;
  for (std::size_t i = 0; i < kWords; ++i) {
    if (words[i] == (i < kFloorWords ? ~Word{0} : words[i - kFloorWords])) continue;
    kept[0] |= Word{1} << i;
    kept[count++] = words[i];
  }
  return kinds_[block] = walls_.number_of({kept.data(), count});
}

void Blocks::survey_around(BlockId block) {
  // The rows of a block lie far apart in memory, and each fetch brings those of many blocks.
  constexpr int kAtOnce = 32;
  const Voxel first = corner(block - block % strides_[1] % kAtOnce);
  const int blocks = std::min(kAtOnce, extent_.x - first.x / kBlockPitch);
  const int start = first.x / 64;
  const int words =
      std::min((first.x + blocks * kBlockPitch) / 64 + 1, course_.footing().row_words()) - start;
  std::array<Word, kAtOnce * kBlockPitch / 64 + 3> open{};
  if (first.y + kBlockSide <= course_.size().y && first.z + kBlockSide <= course_.size().z) {
    std::fill_n(open.begin(), words, ~Word{0});
    for (std::size_t i = 0; i < kBlockRows; ++i) {
      const Cell cell = course_.grid().cell_of(first + place_on_face(0, i));
      const Word* row = course_.footing().row(cell.y) + start;
      for (int word = 0; word < words; ++word) open[std::size_t(word)] &= row[word];
    }
  }
  for (int i = 0; i < blocks; ++i) {
    std::uint32_t& kind = kinds_[home(first) + BlockId(i)];
    const bool empty = std::uint16_t(~window(open.data(), first.x % 64 + i * kBlockPitch)) == 0;
    if (kind == kUnknownKind) kind = empty ? kEmptyKind : kUnreadKind;
  }
}

void Blocks::read(BlockId block, OpenRows& open) const {
  const bool empty = kinds_[block] == kEmptyKind;
  open.fill(empty ? 0xFFFF : 0);
  if (empty) return;
  const Voxel first = corner(block);
  const Voxel left = course_.size() - first;
  for (int z = 0; z < std::min(left.z, kBlockSide); ++z) {
    const Cell top = course_.grid().cell_of(first + Voxel{0, 0, z});
    const Rect area{top.x, top.y, std::min(left.x, kBlockSide), std::min(left.y, kBlockSide)};
    std::uint16_t* rows = &open[std::size_t(z) * kBlockSide];
    for (int y = 0; y < area.height; ++y) {
      rows[y] = std::uint16_t(window(course_.footing().row(top.y + y), top.x));
    }
    if (course_.covered() == nullptr) continue;
    course_.covered()->for_each_in(
        area, [&](Cell cell) { rows[cell.y - top.y] &= std::uint16_t(~(1U << (cell.x - top.x))); });
  }
}

}  // namespace wayfield::detail::space
