#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "io/source.hpp"

namespace wayfield::io::tiled {

/// Blanks may stand anywhere. Nothing if the text is not base64.
[[nodiscard]] std::optional<std::string> from_base64(std::string_view text);

/// Undoes "zlib", "gzip" or "zstd"; nothing if the data is damaged or cut off. It stops soon after
/// `most` bytes, and takes no more memory than the data could fill, so neither a claim nor a
/// swelling can use it up.
[[nodiscard]] std::optional<std::string> decompress(const Source& source, std::string_view method,
                                                    std::string_view packed, std::size_t most);

}  // namespace wayfield::io::tiled
