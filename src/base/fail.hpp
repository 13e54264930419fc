#pragma once

#include <new>
#include <string>

#include "wayfield/cell.hpp"

namespace wayfield::detail {

/// Throws `Error`, or aborts in a build without exceptions.
[[noreturn]] void fail(const std::string& message);
[[noreturn]] void fail_for_memory();

/// Runs `work`, and tells whether there was memory enough for it.
template <class Work>
[[nodiscard]] bool within_memory(const Work& work) {
#ifdef __cpp_exceptions
  try {
    work();
  } catch (const std::bad_alloc&) {
    return false;
  }
#else
  work();
#endif
  return true;
}

/// A number or a cell as a message shows it.
[[nodiscard]] std::string text(double number);
[[nodiscard]] inline std::string text(Cell cell) { return text(cell.x) + "," + text(cell.y); }
[[nodiscard]] inline std::string text(Voxel voxel) {
  return text(Cell{voxel.x, voxel.y}) + "," + text(voxel.z);
}

}  // namespace wayfield::detail
