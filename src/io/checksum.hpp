#pragma once

#include <array>
#include <cstdint>
#include <string_view>

#include "grid/grid_data.hpp"

namespace wayfield::io {

/// 64 bits that change with any one word of the bytes, and almost surely with any more. Stored
/// files depend on it, and docs/reference/indexes.md defines it. How the bytes are divided changes
/// nothing.
class Checksum {
 public:
  void add(std::string_view bytes);
  [[nodiscard]] std::uint64_t value() const;

 private:
  std::uint64_t state_ = 0;
  std::uint64_t size_ = 0;
  std::array<char, 8> word_{};  ///< The bytes past the last whole word.
};

/// Of all that routes depend on. Stored files depend on it too.
[[nodiscard]] std::uint64_t fingerprint(const detail::GridData& grid);

}  // namespace wayfield::io
