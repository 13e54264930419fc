#pragma once

#include <optional>
#include <string_view>

namespace wayfield::io {

/// What a program needs to suggest how to read a picture.
struct PictureKind {
  bool deep = false;  ///< It has more than 8 bits in each channel, as heights often do.
  bool coloured = false;
};

/// Nothing if the content is no picture. `name` stands for it in messages.
[[nodiscard]] std::optional<PictureKind> picture_kind(std::string_view content,
                                                      std::string_view name);

}  // namespace wayfield::io
