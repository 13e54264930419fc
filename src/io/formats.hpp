#pragma once

#include <string_view>

#include "io/reading.hpp"

namespace wayfield::io {

/// One kind of map file. formats.cpp lists them in the order in which they are tried.
struct Format {
  std::string_view name;
  /// Looks at the content, and refuses nothing. `Source::head` is free; `text` reads the file.
  bool (*recognises)(Source& source, const LoadOptions& options);
  /// Null if the library that it needs was missing from the build.
  Reading (*read)(Source& source, const LoadOptions& options);
  /// The Debian package of that library, if it needs one.
  std::string_view package{};
};

extern const Format kNpy;
extern const Format kMovingAi;
extern const Format kPacman;
extern const Format kJsonRows;
extern const Format kTable;
extern const Format kLetters;
extern const Format kDigits;
extern const Format kLay;
extern const Format kMaze;

}  // namespace wayfield::io
