#pragma once

// The paths and bytes that the functions for files are given.

#include <filesystem>
#include <string_view>

#include "core/arguments.hpp"
#include "io/system/system.hpp"
#include "io/text/encoding.hpp"
#include "io/text/message.hpp"
#include "wayfield/error.hpp"

namespace wayfield::c {

[[nodiscard]] inline std::filesystem::path path_of(std::string_view text) {
  if (io::kWindowsNames && !io::is_utf8(text)) {
    throw Error(io::printable(text) + ": the name of a file must be UTF-8, on Windows too");
  }
  return std::u8string(text.begin(), text.end());
}

[[nodiscard]] inline std::string_view bytes_of(const void* bytes, std::int32_t count) {
  return {static_cast<const char*>(bytes), size_of(bytes, count, "bytes")};
}

}  // namespace wayfield::c
