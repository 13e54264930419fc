#pragma once

// The paths and bytes that the functions for files are given.

#include <filesystem>
#include <string_view>

#include "core/arguments.hpp"

namespace wayfield::c {

[[nodiscard]] inline std::filesystem::path path_of(std::string_view text) {
  return std::u8string(text.begin(), text.end());
}

[[nodiscard]] inline std::string_view bytes_of(const void* bytes, std::int32_t count) {
  return {static_cast<const char*>(bytes), size_of(bytes, count, "bytes")};
}

}  // namespace wayfield::c
