#include "index/wall_corners.hpp"

namespace wayfield::detail {

WallCorners::WallCorners(Model& model)
    : row_words_(std::size_t(model.footing().row_words())), gauge_(gauge_of(model)) {
  const BitPlane& open = model.footing();
  const bool opens_corners = model.rules().cut_corners == CutCorners::always;
  for (int y = 0; y < model.shape().height; ++y) {
    for (int word = 0; word < open.row_words(); ++word) {
      const std::array falling{open.shifted(y - 1, word, -1), open.row(y)[word]};
      const std::array rising{open.shifted(y, word, -1), open.row(y - 1)[word]};
      // One diagonal is open, and the other has a wall.
      const auto passes = [&](std::array<Word, 2> along, std::array<Word, 2> across) {
        return along[0] & along[1] &
               (opens_corners ? ~(across[0] & across[1]) : across[0] ^ across[1]);
      };
      Word bits = passes(falling, rising) | passes(rising, falling);
      words_.push_back({bits, std::uint32_t(points_.size())});
      for (; bits != 0; bits &= bits - 1)
        points_.push_back({word * 64 + std::countr_zero(bits), y});
    }
  }
}

}  // namespace wayfield::detail
