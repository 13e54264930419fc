#pragma once

// wayfield keeps file names as UTF-8, which is how GCC's `std::filesystem::path` takes a narrow
// string on Windows. Only GCC 12.1 and 12.2 widen it byte by byte instead (GCC bug 95048), and this
// header mends them. It must come before any use of a path, in every file of a program, since the
// linker keeps one copy of each inline function. The CMake target wayfield::io sees to that.

#include <filesystem>

#if defined(_WIN32) && _GLIBCXX_RELEASE == 12 && __GNUC_MINOR__ < 3
/// @cond
template <>
inline auto std::filesystem::path::_S_convert<char>(const char* first, const char* last) {
  return path(std::u8string(first, last)).native();
}
/// @endcond
#endif
