// The tiles of a layer, in each of Tiled's encodings.

#include <algorithm>
#include <charconv>

#include "io/text/lines.hpp"
#include "io/text/message.hpp"
#include "io/tiled/layers.hpp"
#include "io/tiled/unpack.hpp"

namespace wayfield::io::tiled {
namespace {

std::vector<std::uint32_t> from_list(const Source& source, const Element& layer,
                                     std::string_view text) {
  const auto parts = [](char c) { return c == ',' || is_white_space(c); };
  std::vector<std::uint32_t> tiles;
  const char* const end = text.data() + text.size();
  for (const char* at = text.data(); (at = std::find_if_not(at, end, parts)) != end;) {
    const std::string_view word(at, std::find_if(at, end, parts));
    at += word.size();
    std::int64_t id = 0;  // Some exporters write a flipped tile's id with a sign.
    const auto [stop, error] = std::from_chars(word.data(), at, id);
    if (error != std::errc() || stop != at || id < INT32_MIN || id > UINT32_MAX) {
      layer.fail(source, concat("has ", quote(word), " in place of a tile's id"));
    }
    tiles.push_back(static_cast<std::uint32_t>(id));
  }
  return tiles;
}

std::vector<std::uint32_t> from_bytes(const Source& source, const Element& layer,
                                      const Patch& patch) {
  std::optional<std::string> bytes = from_base64(patch.holder->text);
  if (!bytes) layer.fail(source, "has data that is not base64");
  if (const std::string_view method = (*layer.child("data"))["compression"]; !method.empty()) {
    if (method != "zlib" && method != "gzip" && method != "zstd") {
      layer.fail(source, concat("has the compression ", quote(method), ", not zlib, gzip or zstd"));
    }
    const auto size = static_cast<std::size_t>(4 * patch.width * patch.height);
    bytes = decompress(source, method, *bytes, size);
    if (!bytes) layer.fail(source, concat("has ", method, " data that is damaged or cut off"));
    if (bytes->size() > size) {
      layer.fail(source, concat("has ", method, " data that swells past its declared size of ",
                                patch.width, " x ", patch.height, " tiles"));
    }
  }
  if (bytes->size() % 4 != 0) layer.fail(source, "has data that is cut off inside a tile");
  std::vector<std::uint32_t> tiles(bytes->size() / 4);
  for (std::size_t i = 0; i < tiles.size(); ++i) {
    const auto byte = [&](int n) -> std::uint32_t {
      return static_cast<unsigned char>((*bytes)[4 * i + n]);
    };
    tiles[i] = byte(0) | byte(1) << 8 | byte(2) << 16 | byte(3) << 24;
  }
  return tiles;
}

}  // namespace

std::vector<std::uint32_t> tiles_of(const Source& source, const Element& layer,
                                    const Patch& patch) {
  const std::string_view encoding = (*layer.child("data"))["encoding"];
  if (!encoding.empty() && encoding != "csv" && encoding != "base64") {
    layer.fail(source, concat("has the encoding ", quote(encoding), ", not csv or base64"));
  }
  std::vector<std::uint32_t> tiles = encoding == "base64"
                                         ? from_bytes(source, layer, patch)
                                         : from_list(source, layer, patch.holder->text);
  if (tiles.size() != static_cast<std::size_t>(patch.width * patch.height)) {
    const std::string where =
        patch.holder->tag == "chunk" ? concat(" in the chunk at ", patch.x, ",", patch.y) : "";
    layer.fail(source, concat("claims ", patch.width, " x ", patch.height, " tiles", where,
                              ", but holds ", tiles.size()));
  }
  return tiles;
}

}  // namespace wayfield::io::tiled
