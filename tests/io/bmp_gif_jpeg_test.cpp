// The files are put together here, so that the decoder is not checked against itself.

#include <array>
#include <string>
#include <vector>

#include "io/maps.hpp"

namespace wayfield::testing {
namespace {

using ::testing::HasSubstr;
using namespace std::string_literals;

std::string low_first(int number, int size) {
  std::string bytes;
  for (int i = 0; i < size; ++i) bytes += static_cast<char>(number >> 8 * i);
  return bytes;
}

std::string high_first(int number) {
  return {static_cast<char>(number >> 8), static_cast<char>(number)};
}

/// A palette is white and then black.
std::string bmp_file(int width, int height, int depth, const std::string& rows, int method = 0) {
  const std::string palette = depth <= 8 ? "\xff\xff\xff\0\0\0\0\0"s : "";
  const int start = 54 + static_cast<int>(palette.size());
  return "BM" + low_first(start + static_cast<int>(rows.size()), 4) + low_first(0, 4) +
         low_first(start, 4) + low_first(40, 4) + low_first(width, 4) + low_first(height, 4) +
         low_first(1, 2) + low_first(depth, 2) + low_first(method, 4) + std::string(20, '\0') +
         palette + rows;
}

/// Each pixel is a code of 8 bits, into a palette of 128 whose first colours are white and black.
std::string gif_file(int width, int height, const std::string& pixels, const std::string& extra) {
  const std::string size = low_first(width, 2) + low_first(height, 2);
  return "GIF89a" + size + "\x86\0\0\xff\xff\xff"s + std::string(381, '\0') + extra + ",\0\0\0\0"s +
         size + "\0\7"s + static_cast<char>(pixels.size() + 2) + "\x80" + pixels + "\x81\0;"s;
}

std::string jpeg_segment(char marker, const std::string& body) {
  return "\xff"s + marker + high_first(static_cast<int>(body.size()) + 2) + body;
}

/// Three blocks of 8 x 8 pixels across and two down, of which only the first is dark, unless
/// `changes` says how each one's grey differs from the last, by 64 to 127 either way.
std::string jpeg_file(const std::string& extra = "",
                      const std::array<int, 6>& changes = {-64, 127, 64, -64, 64, -64}) {
  // A block is the code 0, seven bits of change in its mean, and the code 0 for no detail.
  const auto one_code = [](char table, char value) {
    return jpeg_segment('\xc4', table + "\1"s + std::string(15, '\0') + value);
  };
  std::string bits;
  for (const int change : changes) {
    bits += '0';
    const int code = change > 0 ? change : change + 127;
    for (int bit = 6; bit >= 0; --bit) bits += (code >> bit & 1) != 0 ? '1' : '0';
    bits += '0';
  }
  bits += "11";
  std::string data;
  for (std::size_t at = 0; at < bits.size(); at += 8) {
    data += static_cast<char>(std::stoi(bits.substr(at, 8), nullptr, 2));
    if (data.back() == '\xff') data += '\0';
  }
  return "\xff\xd8" + extra + jpeg_segment('\xdb', '\0' + std::string(64, '\x08')) +
         jpeg_segment('\xc0', "\x08" + high_first(16) + high_first(24) + "\1\1\x11\0"s) +
         one_code('\0', 7) + one_code('\x10', 0) + jpeg_segment('\xda', "\1\1\0\0\x3f\0"s) + data +
         "\xff\xd9";
}

/// A character for each block.
std::string blocks_of(const std::string& jpeg, const LoadOptions& options = {}) {
  const Grid grid = parse(jpeg, options).grid;
  std::string text;
  for (int y = 0; y < grid.height(); y += 8) {
    if (y > 0) text += '/';
    for (int x = 0; x < grid.width(); x += 8) text += grid.blocked({x, y}) ? '#' : '.';
  }
  return text;
}

TEST(Bmp, IsReadInEachOfItsForms) {
  const std::string colours = "\xff\xff\xff\0\0\0\0\0\0\0\0\0\0\0\0\0"s;
  EXPECT_EQ(outcome(bmp_file(2, 2, 24, colours)), "# # / 1 #");
  EXPECT_EQ(outcome(bmp_file(2, -2, 24, colours)), "1 # / # #");
  EXPECT_EQ(outcome(bmp_file(2, 1, 32, "\xff\xff\xff\0\0\0\0\0"s)), "1 #");
  EXPECT_EQ(outcome(bmp_file(3, 1, 8, "\0\1\0\0"s)), "1 # 1");
  EXPECT_EQ(outcome(bmp_file(3, 1, 1, "\xa0\0\0\0"s)), "# 1 #");
  EXPECT_EQ(outcome(bmp_file(1, 1, 24, "\1\2\3\0"s), with_legend("#030201=4")), "4");
}

TEST(Bmp, MayBeRunLengthEncoded) {
  EXPECT_EQ(outcome(bmp_file(5, 2, 8, "\5\1\0\0\0\3\0\1\0\0\2\1\0\1"s, 1)),
            "1 # 1 # # / # # # # #");
  EXPECT_EQ(outcome(bmp_file(8, 1, 4, "\3\x10\0\5\x01\x10\x10\0\0\1"s, 2)), "# 1 # 1 # # 1 #");
  EXPECT_THAT(outcome(bmp_file(5, 1, 8, "\4\1\0\1"s, 1)), HasSubstr("leaves pixels out"));
}

TEST(Gif, IsReadByItsColoursAndIsOpenWhereClear) {
  const std::string pixels = "\0\1\2\0"s;
  EXPECT_EQ(outcome(gif_file(2, 2, pixels, "")), "1 # / # 1");
  EXPECT_EQ(outcome(gif_file(2, 2, pixels, "!\xf9\4\1\0\0\2\0"s)), "1 # / 1 1");
}

TEST(Jpeg, IsTurnedUprightAsItsCameraSays) {
  EXPECT_EQ(blocks_of(jpeg_file()), "#../...");
  const std::array upright = {"#../...",  "..#/...",  ".../..#",  ".../#..",
                              "#./../..", ".#/../..", "../../.#", "../../#."};
  for (char code = 1; code <= 8; ++code) {
    for (const std::string& tiff : {"MM\0*\0\0\0\x08\0\1\1\x12\0\3\0\0\0\1\0"s + code + "\0\0"s,
                                    "II*\0\x08\0\0\0\1\0\x12\1\3\0\1\0\0\0"s + code + "\0\0\0"s}) {
      const std::string tags = jpeg_segment('\xfe', "a") + jpeg_segment('\xe1', "Exif\0\0"s + tiff);
      EXPECT_EQ(blocks_of(jpeg_file(tags)), upright[code - 1]) << int{code};
    }
  }
}

TEST(Jpeg, ThatARobotSavedHasUnexploredSpace) {
  // The greys are 206, 270, 206, 270, 204 and 268, and those past white are white.
  const std::string saved = jpeg_file("", {78, 64, -64, 64, -66, 64});
  EXPECT_EQ(blocks_of(saved), "#.#/.#.");
  EXPECT_EQ(blocks_of(saved, {.unknown = UnknownSpace::open}), ".../...");
  EXPECT_EQ(blocks_of(jpeg_file("", {77, 64, -99, 99, -119, 119})), ".../...") << "many greys";
}

TEST(Jpeg, WithTooManyCodesIsRefused) {
  const std::string table = jpeg_segment('\xc4', '\0' + std::string(16, '\x70'));
  EXPECT_THAT(outcome(jpeg_file(table)), ::testing::HasSubstr("table of its codes is too long"));
}

TEST(Jpeg, HasNoExactColours) {
  const std::string file = jpeg_file();
  EXPECT_THAT(outcome(file, with_legend("#000000=wall,*=1")), HasSubstr("changes every colour"));
  EXPECT_THAT(outcome(file, with_legend("64=wall,*=1")), HasSubstr("Use ranges"));
  EXPECT_THAT(outcome(file, {.markers = {"#ff0000"}}), HasSubstr("cannot name a place"));
  EXPECT_THAT(outcome(file, {.rgb_heights = RgbHeights::terrarium}), HasSubstr("hold heights"));
}

TEST(BmpGifOrJpeg, IsRefusedIfCutOff) {
  std::string gif = gif_file(2, 2, "\0\1\1\0"s, "");
  gif.pop_back();  // Its last byte only says that no other frame follows.
  for (const std::string& file : {bmp_file(4, 20, 24, std::string(240, 'x')),
                                  bmp_file(5, 2, 8, "\5\1\0\0\5\0\0\1"s, 1), gif, jpeg_file()}) {
    for (std::size_t size = 18; size < file.size(); ++size) {
      EXPECT_THAT(outcome(file.substr(0, size)), HasSubstr("cut off"))
          << file.substr(0, 2) << ' ' << size;
    }
  }
  EXPECT_THAT(outcome(bmp_file(20'000, 20'000, 24, "")), HasSubstr("claims 20000 x 20000"));
  EXPECT_THAT(outcome(gif_file(20'000, 20'000, "", "")), HasSubstr("claims 20000 x 20000"));
  EXPECT_THAT(outcome(bmp_file(2'000'000, 1, 24, "")), HasSubstr("the limits are 1000000"));
}

}  // namespace
}  // namespace wayfield::testing
