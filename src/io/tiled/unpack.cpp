#include "io/tiled/unpack.hpp"

#include <algorithm>
#include <array>
#include <climits>
#include <memory>
#include <new>

#include "io/deflate.hpp"
#include "io/formats.hpp"
#include "io/text/lines.hpp"
#include "io/text/message.hpp"

#ifdef WAYFIELD_HAS_ZLIB
#define ZLIB_CONST
#include <zlib.h>
#endif
#ifdef WAYFIELD_HAS_ZSTD
#include <zstd.h>
#include <zstd_errors.h>
#endif

namespace wayfield::io::tiled {
namespace {

enum class Flow : std::uint8_t { goes_on, ended, broken };

/// `step` fills a part of the block that it is given, and shortens the block to that part.
/// `possible` is the most that the data could unpack to.
template <class Step>
std::optional<std::string> drain(std::size_t most, std::uint64_t possible, Step step) {
  std::string bytes;
  bytes.reserve(std::min<std::uint64_t>(most, possible));  // If that fails, it fails at once.
  std::array<char, 1 << 14> room;
  Flow flow = Flow::goes_on;
  while (flow == Flow::goes_on && bytes.size() <= most) {
    std::span<char> block = room;
    flow = step(block);
    bytes.append(block.data(), block.size());
  }
  return flow == Flow::broken ? std::nullopt : std::optional(std::move(bytes));
}

}  // namespace

std::optional<std::string> from_base64(std::string_view text) {
  std::string bytes;
  bytes.reserve(text.size() / 4 * 3);
  unsigned bits = 0;
  int count = 0;
  for (const char c : text) {
    if (c == '=' || is_white_space(c)) continue;
    const int value = c >= 'A' && c <= 'Z'   ? c - 'A'
                      : c >= 'a' && c <= 'z' ? c - 'a' + 26
                      : is_digit(c)          ? c - '0' + 52
                      : c == '+'             ? 62
                      : c == '/'             ? 63
                                             : -1;
    if (value < 0) return std::nullopt;
    bits = bits << 6 | static_cast<unsigned>(value);
    count += 6;
    if (count >= 8) bytes += static_cast<char>(bits >> (count -= 8));
  }
  return bytes;
}

std::optional<std::string> decompress([[maybe_unused]] const Source& source,
                                      std::string_view method,
                                      [[maybe_unused]] std::string_view packed,
                                      [[maybe_unused]] std::size_t most) {
  if (method == "zstd") {
#ifdef WAYFIELD_HAS_ZSTD
    const std::unique_ptr<ZSTD_DCtx, decltype(&ZSTD_freeDCtx)> state(ZSTD_createDCtx(),
                                                                     ZSTD_freeDCtx);
    if (!state) throw std::bad_alloc();
    ZSTD_inBuffer in{packed.data(), packed.size(), 0};
    constexpr std::uint64_t kBestRatio = ZSTD_BLOCKSIZE_MAX / 4;  // A block of one repeated byte.
    return drain(most, kBestRatio * packed.size(), [&](std::span<char>& block) {
      ZSTD_outBuffer out{block.data(), block.size(), 0};
      const std::size_t left = ZSTD_decompressStream(state.get(), &out, &in);
      block = block.first(out.pos);
      if (ZSTD_getErrorCode(left) == ZSTD_error_memory_allocation) throw std::bad_alloc();
      if (ZSTD_isError(left) != 0) return Flow::broken;
      if (in.pos < in.size) return Flow::goes_on;
      return left == 0 ? Flow::ended : out.pos == out.size ? Flow::goes_on : Flow::broken;
    });
#else
    fail_for_want_of(source, "libzstd-dev", "zstd data");
#endif
  }
#ifdef WAYFIELD_HAS_ZLIB
  constexpr int kEitherHeader = MAX_WBITS + 32;
  z_stream stream{};
  if (inflateInit2(&stream, kEitherHeader) != Z_OK) throw std::bad_alloc();
  const std::unique_ptr<z_stream, decltype(&inflateEnd)> closer(&stream, inflateEnd);
  stream.next_in = reinterpret_cast<const Bytef*>(packed.data());
  stream.avail_in = static_cast<uInt>(std::min<std::size_t>(packed.size(), UINT_MAX));
  return drain(most, kBestDeflateRatio * packed.size(), [&](std::span<char>& block) {
    stream.next_out = reinterpret_cast<Bytef*>(block.data());
    stream.avail_out = static_cast<uInt>(block.size());
    const int result = inflate(&stream, Z_NO_FLUSH);
    block = block.first(block.size() - stream.avail_out);
    return result == Z_OK ? Flow::goes_on : result == Z_STREAM_END ? Flow::ended : Flow::broken;
  });
#else
  fail_for_want_of(source, "zlib1g-dev", concat(method, " data"));
#endif
}

}  // namespace wayfield::io::tiled
