// BMP, GIF and JPEG through stb_image, and PNG where there is no libpng, as in a browser.

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <memory>
#include <new>
#include <string>
#include <string_view>
#include <type_traits>

#include "io/deflate.hpp"
#include "io/images/bmp_runs.hpp"
#include "io/images/header.hpp"
#include "io/images/image.hpp"
#include "io/text/message.hpp"

#define STB_IMAGE_IMPLEMENTATION
#define STB_IMAGE_STATIC  // The user's program may have a copy of its own.
#define STBI_ASSERT(condition)
#define STBI_FAILURE_USERMSG
#define STBI_NO_LINEAR
#define STBI_NO_STDIO
#define STBI_ONLY_BMP
#define STBI_ONLY_GIF
#define STBI_ONLY_JPEG
#ifndef WAYFIELD_HAS_PNG
#define STBI_ONLY_PNG
#endif
#include <stb_image.h>

namespace wayfield::io {
namespace {

/// stb_image makes up zeros past the end of a file, so this notes when it asks for more.
struct StbInput {
  std::string_view rest;
  bool cut_off = false;

  static int read(void* input, char* into, int most) {
    StbInput& self = *static_cast<StbInput*>(input);
    const std::size_t count = self.rest.copy(into, most);
    self.rest.remove_prefix(count);
    self.cut_off |= count == 0 && most > 0;
    return static_cast<int>(count);
  }

  static void skip(void* input, int count) {
    std::string_view& rest = static_cast<StbInput*>(input)->rest;
    rest.remove_prefix(std::min<std::size_t>(count, rest.size()));
  }

  static int at_end(void* input) { return static_cast<StbInput*>(input)->rest.empty() ? 1 : 0; }
};

constexpr stbi_io_callbacks kStbCallbacks{StbInput::read, StbInput::skip, StbInput::at_end};

[[noreturn]] void refuse_undecoded(const Source& source, const StbInput& input) {
  if (input.cut_off) source.fail("is cut off");
  const char* const given = stbi_failure_reason();
  const std::string_view reason = given == nullptr ? "" : given;
  if (reason == "Out of memory") throw std::bad_alloc();
  source.fail(concat("is damaged, or of a rare kind (", printable(reason),
                     "). If a paint program opens it, save it again as a PNG"));
}

/// No file of its format packs more pixels than this into a byte.
double most_pixels_a_byte(Source& source) {
  if (is_png(source)) return 8.0 * kBestDeflateRatio;
  return is_gif(source) ? 4096 : is_jpeg(source) ? 512 : 8;
}

void read_size_with_stb(Source& source, std::string_view file, Reading& reading) {
  StbInput input{file};
  int width = 0;
  int height = 0;  // It is negative in a BMP whose first row is its top one.
  if (stbi_info_from_callbacks(&kStbCallbacks, &input, &width, &height, nullptr) == 0 ||
      input.cut_off) {
    refuse_undecoded(source, input);
  }
  reading.set_size(source, width, std::abs(static_cast<double>(height)));
  if (static_cast<double>(reading.cells()) >
      most_pixels_a_byte(source) * static_cast<double>(file.size())) {
    source.fail(concat("is cut off: the header claims ", width, " x ", reading.layers.height,
                       " pixels, which ", source.size(), " bytes cannot hold"));
  }
}

/// Before its version 2.28, stb_image writes past its tables if a JPEG lists over 256 Huffman
/// codes.
bool has_oversized_code_table(std::string_view jpeg) {
  constexpr unsigned kCodeTables = 0xc4;
  constexpr unsigned kEndOfImage = 0xd9;
  for (std::size_t at = 0; (at = jpeg.find('\xff', at)) != std::string_view::npos;) {
    const unsigned marker = byte_at(jpeg, ++at);
    if (marker == kEndOfImage) break;
    if (marker == 0 || marker == 0xff || (marker >= 0xd0 && marker < kEndOfImage)) continue;
    const std::size_t end = at + 1 + big_endian_at(jpeg, at + 1, 2);
    for (std::size_t table = at + 3; marker == kCodeTables && table < end;) {
      std::size_t codes = 0;
      for (std::size_t length = 1; length <= 16; ++length) codes += byte_at(jpeg, table + length);
      if (codes > 256) return true;
      table += 17 + codes;
    }
    at = end;
  }
  return false;
}

/// What the header says of the pixels, which have yet to be read.
Image described_image(Source& source) {
  const std::string_view head = source.head();
  if (is_jpeg(source)) return {.lossy = true};
  if (is_bmp(source)) return {.from_palette = byte_at(head, kBmpDepthAt) <= 8};
  if (is_gif(source) || byte_at(head, kPngColourTypeAt) == 3) return {.from_palette = true};
  return {.white = (1U << byte_at(head, kPngDepthAt)) - 1};
}

}  // namespace

Image decode_with_stb(Source& source, Reading& reading) {
  if (is_bmp(source) && byte_at(source.head(), kBmpHeaderAt) < 40) {
    // stb_image would misread its palette.
    source.fail("is a BMP in the old form of OS/2. Save it again as a PNG");
  }
  if (is_jpeg(source) && has_oversized_code_table(source.bytes())) {
    source.fail("is damaged: a table of its codes is too long. Copy or save it again");
  }
  const std::string unpacked =
      is_bmp(source) && has_bmp_runs(source) ? without_bmp_runs(source, reading) : "";
  StbInput input{unpacked.empty() ? source.bytes() : unpacked};
  read_size_with_stb(source, input.rest, reading);

  Image image = described_image(source);
  const auto load = [&](auto function) {
    int width = 0;
    int height = 0;
    int channels = 0;
    auto* const first = function(&kStbCallbacks, &input, &width, &height, &channels, 0);
    std::unique_ptr<std::remove_pointer_t<decltype(first)>, void (*)(void*)> samples(
        first, stbi_image_free);
    if (!samples || input.cut_off) refuse_undecoded(source, input);
    image.channels = channels;
    return samples;
  };
  if (image.white > 255) {
    const auto samples = load(stbi_load_16_from_callbacks);
    image.bytes.resize(reading.cells() * image.pixel_size());
    for (std::size_t i = 0; i < image.bytes.size(); ++i) {
      image.bytes[i] = static_cast<std::uint8_t>(samples.get()[i / 2] >> (i % 2 == 0 ? 8 : 0));
    }
    return image;
  }
  const auto samples = load(stbi_load_from_callbacks);
  image.bytes.assign(samples.get(), samples.get() + reading.cells() * image.channels);
  if (image.white < 255) {  // A grey of fewer than 8 bits keeps its value.
    for (std::uint8_t& sample : image.bytes) sample /= 255 / image.white;
  }
  return image;
}

}  // namespace wayfield::io
