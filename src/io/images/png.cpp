#include <png.h>

#include <algorithm>
#include <csetjmp>
#include <cstdio>
#include <new>

#include "io/deflate.hpp"
#include "io/images/image.hpp"
#include "io/large_vector.hpp"
#include "io/text/message.hpp"

namespace wayfield::io {
namespace {

/// Owns libpng's state, and turns its long jumps into refusals.
class Decoder {
 public:
  explicit Decoder(Source& source)
      : source_(source),
        rest_(source.bytes()),
        png_(png_create_read_struct(PNG_LIBPNG_VER_STRING, this, on_error, on_warning)),
        info_(png_create_info_struct(png_)) {}
  ~Decoder() { png_destroy_read_struct(&png_, &info_, nullptr); }
  Decoder(const Decoder&) = delete;
  Decoder& operator=(const Decoder&) = delete;

  Image decode(Reading& reading) {
    if (info_ == nullptr) throw std::bad_alloc();
    call([&] {
      png_set_read_fn(png_, this, on_read);
      png_set_user_limits(png_, PNG_UINT_31_MAX, PNG_UINT_31_MAX);  // `set_size` has the limits.
      // Texts and colour profiles are of no use here, and may unpack to gigabytes.
      png_set_keep_unknown_chunks(png_, PNG_HANDLE_CHUNK_NEVER, nullptr, -1);
      png_read_info(png_, info_);
    });
    const std::size_t height = png_get_image_height(png_, info_);
    reading.set_size(source_, png_get_image_width(png_, info_), static_cast<double>(height));
    if (png_get_rowbytes(png_, info_) * height / kBestDeflateRatio > rest_.size()) {
      source_.fail(concat("is cut off: the header claims ", reading.layers.width, " x ", height,
                          " pixels, which ", source_.size(), " bytes cannot hold"));
    }

    Image image;
    int passes = 1;
    call([&] {
      choose_samples(image);
      passes = png_set_interlace_handling(png_);
      png_read_update_info(png_, info_);
    });
    image.channels = png_get_channels(png_, info_);
    const std::size_t row_size = png_get_rowbytes(png_, info_);
    image.bytes = large_vector<std::uint8_t>(row_size * height);
    for (int pass = 0; pass < passes; ++pass) {
      for (std::size_t y = 0; y < height; ++y) {
        std::uint8_t* row = pass == 0 ? extend(image.bytes, row_size) : &image.bytes[y * row_size];
        allowance_ = 2 * row_size + (1 << 16);
        call([&] { png_read_row(png_, row, nullptr); });
      }
    }
    allowance_ = SIZE_MAX;
    call([&] { png_read_end(png_, nullptr); });
    return image;
  }

 private:
  /// A grey of fewer than 8 bits keeps its value, and a palette gives way to its colours.
  void choose_samples(Image& image) {
    const int type = png_get_color_type(png_, info_);
    image.from_palette = type == PNG_COLOR_TYPE_PALETTE;
    if (!image.from_palette) image.white = (1U << png_get_bit_depth(png_, info_)) - 1;
    if (type != PNG_COLOR_TYPE_GRAY) return png_set_expand(png_);
    png_set_packing(png_);
    png_color_16* clear = nullptr;
    if (png_get_tRNS(png_, info_, nullptr, nullptr, &clear) != 0) image.clear_grey = clear->gray;
  }

  /// A long jump runs no destructor, so `action` must own nothing.
  template <class Action>
  void call(const Action& action) {
    if (setjmp(png_jmpbuf(png_)) != 0) {
      source_.fail(cut_off_ ? "is cut off" : concat("is a damaged PNG: ", printable(problem_)));
    }
    action();
  }

  static void on_read(png_structp png, png_bytep into, std::size_t count) {
    Decoder& self = *static_cast<Decoder*>(png_get_io_ptr(png));
    self.cut_off_ = count > self.rest_.size();
    if (self.cut_off_) png_error(png, "");
    if ((png_get_io_state(png) & PNG_IO_CHUNK_DATA) != 0) {
      if (count > self.allowance_) png_error(png, "its data swells past its declared size");
      self.allowance_ -= count;
    }
    std::copy_n(self.rest_.data(), count, into);
    self.rest_.remove_prefix(count);
  }

  static void on_error(png_structp png, png_const_charp message) {
    char(&problem)[kLongest] = static_cast<Decoder*>(png_get_error_ptr(png))->problem_;
    std::snprintf(problem, kLongest, "%s", message);
    png_longjmp(png, 1);
  }

  static void on_warning(png_structp /*png*/, png_const_charp /*message*/) {}

  static constexpr std::size_t kLongest = 200;

  Source& source_;
  std::string_view rest_;
  // Of packed bytes for one row. With the last, libpng would unpack all the data that is left.
  std::size_t allowance_ = SIZE_MAX;
  bool cut_off_ = false;
  char problem_[kLongest] = "";
  png_structp png_;
  png_infop info_;
};

}  // namespace

Image decode_png(Source& source, Reading& reading) { return Decoder(source).decode(reading); }

}  // namespace wayfield::io
