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
  /// For a format that can resample: reads a layer at the cells of `map`.
  Reading (*read_onto)(Source& source, const LoadOptions& options, const Reading& map) = nullptr;
};

/// It may rewrite the source's text into the form that the format reads.
[[nodiscard]] const Format& format_of(Source& source, const LoadOptions& options);

/// `read_map`, for a source whose format has been found.
[[nodiscard]] Reading read_in_format(Source& source, const Format& format, const LoadOptions& given,
                                     const Reading* onto = nullptr);

/// Refuses `what`, such as "png files", in a build that lacked the library in this Debian package.
[[noreturn]] void fail_for_want_of(const Source& source, std::string_view package,
                                   std::string_view what);

/// For a format that says itself what its cells mean, refuses `as` and `legend` with this reason.
void refuse_meanings(const Source& source, const LoadOptions& options, std::string_view reason);

extern const Format kNpy;
extern const Format kVox;
extern const Format kVoxelList;
extern const Format kPng;
extern const Format kPgm;
extern const Format kBmp;
extern const Format kGif;
extern const Format kJpeg;
extern const Format kTiledXml;
extern const Format kTiledJson;
extern const Format kRos;
extern const Format kVector;
extern const Format kGis;
extern const Format kMovingAi;
extern const Format kPacman;
extern const Format kJsonRows;
extern const Format kDrawnMaze;
extern const Format kTable;
extern const Format kLetters;
extern const Format kDigits;
extern const Format kLay;
extern const Format kMaze;

}  // namespace wayfield::io
