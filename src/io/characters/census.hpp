#pragma once

#include <cstdint>

#include "io/source.hpp"
#include "wayfield/io.hpp"

namespace wayfield::io {

enum class Commonest : std::uint8_t { nothing, letters, digits, percent_signs, hashes_and_dots };

/// Which of the character formats a text is most like. What the legend names is no evidence.
[[nodiscard]] Commonest commonest_characters(Source& source, const Legend& legend);

}  // namespace wayfield::io
