#include <array>
#include <bit>
#include <cmath>

#include "io/maps.hpp"

namespace wayfield::testing {
namespace {

using ::testing::HasSubstr;

std::string npy(std::string_view type, std::string_view shape, std::string_view data,
                bool by_columns = false) {
  const std::string header =
      io::concat("{'descr': '", type, "', 'fortran_order': ", by_columns ? "True" : "False",
                 ", 'shape': (", shape, "), }\n");
  return io::concat("\x93NUMPY", std::string{1, 0, static_cast<char>(header.size()), 0}, header,
                    data);
}

template <class T>
std::string bytes_of(const std::vector<T>& values, std::endian order = std::endian::little) {
  std::string data;
  for (const T value : values) {
    auto bytes = std::bit_cast<std::array<char, sizeof(T)>>(value);
    if (order != std::endian::native) std::ranges::reverse(bytes);
    data.append(bytes.begin(), bytes.end());
  }
  return data;
}

template <class T>
void expect_every_layout(const std::string& type, T last, const std::string& last_text) {
  const LoadOptions heights{.as = Meaning::heights, .nodata = {NAN}};
  for (const std::endian order : {std::endian::little, std::endian::big}) {
    const std::string described = (order == std::endian::little ? "<" : ">") + type;
    const std::string expected = "1 2 3 / 4 5 " + last_text;
    EXPECT_EQ(outcome(npy(described, "2, 3", bytes_of<T>({1, 2, 3, 4, 5, last}, order)), heights),
              expected);
    EXPECT_EQ(
        outcome(npy(described, "2, 3", bytes_of<T>({1, 4, 2, 5, 3, last}, order), true), heights),
        expected);
  }
}

TEST(Npy, ReadsEveryRealTypeInEveryLayout) {
  expect_every_layout<std::int8_t>("i1", -128, "-128");
  expect_every_layout<std::uint8_t>("u1", 255, "255");
  expect_every_layout<std::int16_t>("i2", -32768, "-32768");
  expect_every_layout<std::uint16_t>("u2", 65535, "65535");
  expect_every_layout<std::int32_t>("i4", -16777217, "-16777217");
  expect_every_layout<std::uint32_t>("u4", 4294967295, "4294967295");
  expect_every_layout<std::int64_t>("i8", 6, "6");
  expect_every_layout<std::uint64_t>("u8", 1099511627777, "1099511627777");
  expect_every_layout<float>("f4", 0.5, "0.5");
  expect_every_layout<double>("f8", 0.1, "0.1");
  EXPECT_EQ(outcome(npy("|b1", "1, 2, 1", std::string{0, 1}), kAsWalls), "1 #");
  const std::string halves = bytes_of<std::uint16_t>({0x3c00, 0xc100, 0x7c00, 0x0200});
  EXPECT_EQ(outcome(npy("<f2", "1, 4", halves), kAsHeights), "1 -2.5 # 3.0517578125e-05");
}

TEST(Npy, ReadsAcrossBlocks) {
  constexpr int kWidth = 431;
  constexpr int kHeight = 307;
  std::vector<std::int32_t> values(kWidth * kHeight);
  for (int i = 0; i < kWidth * kHeight; ++i) values[i] = i / 2;  // Past 16 bits only near the end.
  for (const bool by_columns : {false, true}) {
    const Map map = parse(npy("<i4", "307, 431", bytes_of(values), by_columns), kAsCosts);
    for (int i = 0; i < kWidth * kHeight; ++i) {
      const Cell cell = by_columns ? Cell{i / kHeight, i % kHeight} : Cell{i % kWidth, i / kWidth};
      ASSERT_EQ(map.grid.cost_at(cell), values[i]);
    }
  }
}

TEST(Npy, NamesWhatIsWrong) {
  const std::string whole = npy("<f4", "1, 2", bytes_of<float>({1, -2}));
  EXPECT_THAT(outcome(whole, kAsCosts), HasSubstr("at cell 1,0, -2 is a negative cost"));
  EXPECT_THAT(outcome(whole), HasSubstr("`as`"));
  for (std::size_t size = 6; size < whole.size(); ++size) {
    EXPECT_THAT(outcome(whole.substr(0, size), kAsHeights), HasSubstr("cut off"));
  }
  EXPECT_THAT(outcome(npy("<f8", "40000, 40000", "")), HasSubstr("claims 40000 x 40000"));
  EXPECT_THAT(outcome(npy("<f8", "100000, 100000", "")), HasSubstr("limits"));
  EXPECT_THAT(outcome(npy("<f8", "0, 3", "")), HasSubstr("is empty"));
  EXPECT_THAT(outcome(npy("<f8", "3,", "")), HasSubstr("two dimensions"));
  EXPECT_THAT(outcome(npy("<c16", "1, 1", "")), HasSubstr("'<c16'"));
}

}  // namespace
}  // namespace wayfield::testing
