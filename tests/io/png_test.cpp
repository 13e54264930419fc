#include <zlib.h>

#include <algorithm>
#include <array>
#include <random>
#include <vector>

#include "io/maps.hpp"
#include "support/scratch.hpp"

namespace wayfield::testing {
namespace {

using ::testing::HasSubstr;
using Samples = std::vector<unsigned>;
using Rows = std::vector<std::vector<Samples>>;

enum ColourType : char { kGrey = 0, kRgb = 2, kPalette = 3, kGreyAlpha = 4, kRgba = 6 };

std::string big_endian(std::size_t number) {
  return {char(number >> 24), char(number >> 16), char(number >> 8), char(number)};
}

std::string chunk(const std::string& kind, const std::string& body) {
  const std::string both = kind + body;
  return big_endian(body.size()) + both +
         big_endian(crc32(0, reinterpret_cast<const Bytef*>(both.data()), both.size()));
}

/// Written by hand, so that libpng is not checked against itself.
struct Png {
  ColourType type = kGrey;
  int depth = 8;
  Rows rows{};
  std::string extra{};
  bool interlaced = false;
  std::size_t claimed_side = 0;

  [[nodiscard]] std::string pass(std::array<unsigned, 4> start_and_step) const {
    const auto [left, top, across, down] = start_and_step;
    std::string bytes;
    for (std::size_t y = top; y < rows.size() && left < rows[0].size(); y += down) {
      bytes += '\0';
      unsigned used = 0;
      for (std::size_t x = left; x < rows[0].size(); x += across) {
        for (const unsigned sample : rows[y][x]) {
          for (int bit = depth - 1; bit >= 0; --bit, ++used) {
            if (used % 8 == 0) bytes += '\0';
            bytes.back() = char(bytes.back() | (sample >> bit & 1) << (7 - used % 8));
          }
        }
      }
    }
    return bytes;
  }

  [[nodiscard]] std::string file() const {
    const std::string raw = !interlaced
                                ? pass({0, 0, 1, 1})
                                : pass({0, 0, 8, 8}) + pass({4, 0, 8, 8}) + pass({0, 4, 4, 8}) +
                                      pass({2, 0, 4, 4}) + pass({0, 2, 2, 4}) + pass({1, 0, 2, 2}) +
                                      pass({0, 1, 1, 2});
    uLongf size = compressBound(raw.size());
    std::string packed(size, '\0');
    compress(reinterpret_cast<Bytef*>(packed.data()), &size,
             reinterpret_cast<const Bytef*>(raw.data()), raw.size());
    const std::string header = big_endian(claimed_side > 0 ? claimed_side : rows[0].size()) +
                               big_endian(claimed_side > 0 ? claimed_side : rows.size()) +
                               std::string{char(depth), type, 0, 0, char(interlaced)};
    return "\x89PNG\r\n\x1a\n" + chunk("IHDR", header) + extra +
           chunk("IDAT", packed.substr(0, size)) + chunk("IEND", "");
  }
};

const std::string kWhiteThenBlack = chunk("PLTE", std::string("\xff\xff\xff\0\0\0", 6));

TEST(Png, OfEveryColourTypeAndDepthHasWallsBelowHalfOfWhite) {
  const std::vector<std::pair<ColourType, std::vector<int>>> kinds = {{kGrey, {1, 2, 4, 8, 16}},
                                                                      {kPalette, {1, 2, 4, 8}},
                                                                      {kRgb, {8, 16}},
                                                                      {kGreyAlpha, {8, 16}},
                                                                      {kRgba, {8, 16}}};
  for (const auto& [type, depths] : kinds) {
    for (const int depth : depths) {
      const auto pixel = [depth, kind = type](bool light) {
        if (kind == kPalette) return Samples{light ? 0U : 1U};
        Samples samples(kind == kRgb || kind == kRgba ? 3 : 1, (1U << (depth - 1)) - !light);
        if (kind == kGreyAlpha || kind == kRgba) samples.push_back((1U << depth) - 1);
        return samples;
      };
      const Samples o = pixel(true);
      const Samples x = pixel(false);
      for (const bool interlaced : {false, true}) {
        const Png png{type,
                      depth,
                      {{o, x, o, o, x}, {x, x, o, x, o}, {o, o, o, x, x}},
                      type == kPalette ? kWhiteThenBlack : "",
                      interlaced};
        EXPECT_EQ(outcome(png.file()), "1 # 1 1 # / # # 1 # 1 / 1 1 1 # #")
            << "type " << int{type} << ", depth " << depth << ", interlaced " << interlaced;
      }
    }
  }
}

TEST(Png, KeepsItsNumbersWhateverItsGamma) {
  const std::string gamma = chunk("gAMA", big_endian(100000));
  EXPECT_EQ(outcome(Png{kGrey, 16, {{{1}, {513}, {65535}}}, gamma}.file(), kAsHeights),
            "1 513 65535");
  EXPECT_EQ(outcome(Png{kGrey, 2, {{{0}, {2}, {3}}}}.file(), kAsCosts), "0 2 3");
  EXPECT_EQ(outcome(Png{kRgb, 8, {{{7, 7, 7}}}}.file(), kAsCosts), "7");
}

TEST(Png, IsOpenWhereItIsClearButHasNoNumberThere) {
  for (const Png& png : {Png{kRgba, 8, {{{0, 0, 0, 0}, {0, 0, 0, 255}}}},
                         Png{kGrey, 4, {{{1}, {0}}}, chunk("tRNS", {0, 1})},
                         Png{kRgb, 8, {{{1, 1, 1}, {0, 0, 0}}}, chunk("tRNS", {0, 1, 0, 1, 0, 1})},
                         Png{kPalette, 1, {{{0}, {1}}}, kWhiteThenBlack + chunk("tRNS", {'\0'})}}) {
    EXPECT_EQ(outcome(png.file()), "1 #");
    EXPECT_EQ(outcome(png.file(), kAsCosts), "# 0");
  }
}

TEST(Png, WithAColouredPaletteHasNoNumbers) {
  const std::string file =
      Png{kPalette, 1, {{{0}, {1}}}, chunk("PLTE", {0, 0, 0, 0, 16, 0})}.file();
  EXPECT_THAT(outcome(file, with_legend("1=wall,*=1")),
              ::testing::HasSubstr("such as '#001000=wall'"));
  EXPECT_EQ(outcome(file, with_legend("#001000=wall,*=1")), "1 #");
}

TEST(Png, TakesALegendOfColours) {
  const std::string file = Png{kRgb, 8, {{{255, 0, 0}, {0, 0, 255}, {0, 16, 0}}}}.file();
  EXPECT_EQ(outcome(file, with_legend("#FF0000=wall,#0000ff=5,*=1")), "# 5 1");
  EXPECT_THAT(outcome(file, with_legend("#ff0000=2")),
              HasSubstr("at cell 1,0, #0000ff and #001000 have no meaning"));
  EXPECT_THAT(outcome(file, with_legend("#ff0000=2,7=1")),
              HasSubstr("'7' must be one such as #00ff00"));
}

TEST(Png, IsRefusedIfCutOff) {
  Png png{kGrey, 8, {{{0}, {200}}, {{9}, {1}}}};
  const std::string file = png.file();
  for (std::size_t size = 4; size < file.size(); ++size) {
    EXPECT_EQ(outcome(file.substr(0, size)), "map: is cut off") << size;
  }
  png.claimed_side = 20'000;
  EXPECT_THAT(outcome(png.file()), HasSubstr("the header claims 20000 x 20000 pixels"));
}

#ifndef WITHOUT_LIBPNG
TEST(Png, IsRefusedIfDamagedOrTooLarge) {
  Png png{kGrey, 8, {{{0}, {200}}, {{9}, {1}}}};
  std::string file = png.file();
  file[file.size() - 14] ^= 1;
  EXPECT_THAT(outcome(file), HasSubstr("map: is a damaged PNG: IDAT"));
  png.claimed_side = 2'000'000;
  EXPECT_THAT(outcome(png.file()), HasSubstr("the limits are 1000000 on a side"));
}

#ifdef WAYFIELD_HAS_YAML
using PngFiles = InScratchFolder;

TEST_F(PngFiles, AreUnknownSpaceOnARosMapWhereNotOpaque) {
  write("a.png", Png{kGreyAlpha, 8, {{{254, 255}, {254, 254}, {0, 0}, {0, 255}}}}.file());
  const std::string yaml =
      "{image: a.png, resolution: 1, origin: [0, 0, 0], negate: 0, occupied_thresh: 0.65, "
      "free_thresh: 0.196}";
  EXPECT_EQ(outcome(yaml), "1 # # #");
  EXPECT_EQ(outcome(yaml, {.unknown = UnknownSpace::open}), "1 1 1 #");
}
#endif

TEST(Png, WhoseDataSwellsPastItsSizeIsRefused) {
  std::mt19937 random(1);
  Png png{.rows = Rows(400, std::vector<Samples>(400)), .claimed_side = 1};
  for (auto& row : png.rows)
    std::ranges::generate(row, [&] { return Samples{unsigned(random() % 256)}; });
  EXPECT_THAT(outcome(png.file()), HasSubstr("swells past its declared size"));
  png.claimed_side = 0;
  EXPECT_EQ(parse(png.file()).grid.width(), 400);
}
#endif

}  // namespace
}  // namespace wayfield::testing
