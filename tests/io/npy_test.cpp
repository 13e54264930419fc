#include <array>
#include <bit>
#include <cmath>
#include <random>

#include "io/maps.hpp"
#include "support/scratch.hpp"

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
    for (const bool by_columns : {false, true}) {
      const auto values = by_columns ? std::vector<T>{1, 5, 3, 7, 0, 6, 4, last}
                                     : std::vector<T>{1, 0, 3, 4, 5, 6, 7, last};
      const std::string volume = npy(described, "2, 2, 2", bytes_of(values, order), by_columns);
      EXPECT_EQ(outcome(volume, kAsWalls), "# 1 / # # // # # / # #");
      EXPECT_EQ(outcome(volume, with_legend("3..5=1,*=wall")), "# # / 1 1 // 1 # / # #");
      EXPECT_EQ(outcome(volume, with_legend("3=2,7=4,*=wall")), "# # / 2 # // # # / 4 #");
    }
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

TEST(Npy, AVolumeMeansWhatItsFloorsDoAsOneTable) {
  constexpr int kWidth = 45;
  constexpr int kHeight = 29;
  constexpr int kDepth = 27;  // As doubles, these fill more than one block.
  std::mt19937 random(1);
  std::vector<double> by_rows(kWidth * kHeight * kDepth);
  std::vector<double> by_columns(by_rows.size());
  for (std::size_t i = 0; i < by_rows.size(); ++i) {
    by_rows[i] = i > 0 && random() % 50 != 0 ? by_rows[i - 1] : double(random() % 5);
    by_columns[(i % kWidth * kHeight + i / kWidth % kHeight) * kDepth + i / kWidth / kHeight] =
        by_rows[i];
  }
  const std::string table = npy("<f8", "783, 45", bytes_of(by_rows));
  const std::array volumes = {npy("<f8", "27, 29, 45", bytes_of(by_rows)),
                              npy("<f8", "27, 29, 45", bytes_of(by_columns), true)};
  for (const LoadOptions& options :
       {kAsWalls, LoadOptions{.as = Meaning::walls, .markers = {"4", "2..3"}},
        LoadOptions{.legend = parse_legend("0=wall,*=1"), .nodata = {3}},
        LoadOptions{.as = Meaning::speeds, .nodata = {1}}}) {
    const Map flat = parse(table, options);
    for (const std::string& content : volumes) {
      const Map map = parse(content, options);
      ASSERT_EQ(map.grid.depth(), kDepth);
      EXPECT_EQ(map.rules.moves, 26);
      const Grid copy(map.grid.layers());
      for (int i = 0; i < std::ssize(by_rows); ++i) {
        const Cell cell{i % kWidth, i / kWidth};
        ASSERT_EQ(copy.cost_at(cell, map.rules), flat.grid.cost_at(cell, flat.rules)) << i;
      }
      EXPECT_TRUE(
          std::ranges::equal(map.markers, flat.markers, {}, &Marker::cells, &Marker::cells));
    }
  }
}

TEST(Npy, OneBandIsFlatUnlessItsCellsHaveADepth) {
  for (const char* shape : {"1, 2, 2", "2, 2, 1"}) {
    const std::string content = npy("|u1", shape, std::string{0, 1, 0, 0});
    EXPECT_EQ(outcome(content, kAsWalls), "1 # / 1 1");
    EXPECT_TRUE(parse(content, {.as = Meaning::walls, .cell_depth = 1}).grid.is_volume());
  }
  const Map picture = parse(npy("|u1", "32, 32, 3", std::string(3072, 0)), kAsWalls);
  EXPECT_THAT(picture.warnings, ::testing::ElementsAre(HasSubstr("colours")));
}

using NpyFiles = InScratchFolder;

TEST_F(NpyFiles, AVolumeTakesLayersOfItsOwnShape) {
  const auto volume = [](const std::vector<float>& values) {
    return npy("<f4", "2, 1, 2", bytes_of(values));
  };
  const std::string walls = volume({0, 1, 0, 0});
  write("costs.npy", volume({2, 3, 4, 5}));
  LoadOptions options{
      .as = Meaning::walls,
      .cost_layers = {{"costs.npy"}, {"costs.npy", parse_legend("4=wall,*=1")}, {"costs.npy"}},
      .friction = {"costs.npy"}};
  const Map map = parse(walls, options);
  EXPECT_EQ(cells_of(map), "4 # // # 25");
  EXPECT_EQ(map.grid.friction_at(map.grid.cell({1, 0, 1})), 5);
  EXPECT_THAT(outcome("0,0\n", options), HasSubstr("is 2 x 1 x 2 cells, but a layer must match"));
  options.friction = {write("flat.csv", "1,2\n3,4\n")};
  EXPECT_THAT(outcome(walls, options), HasSubstr("the map's 2 x 1 x 2. Save it as a .npy"));
}

TEST(Npy, NamesWhatIsWrongWithAVolume) {
  const std::string values = bytes_of<float>({1, 1, 1, -2, 1, 1, 1, 1});
  EXPECT_THAT(outcome(npy("<f4", "2, 2, 2", values), kAsCosts), HasSubstr("at cell 1,1,0, -2"));
  EXPECT_THAT(outcome(npy("<f4", "2, 2, 2", values, true), with_legend("1=1")),
              HasSubstr("at cell 0,1,1, -2"));
  EXPECT_THAT(outcome(npy("|b1", "1024, 1024, 1024", "ab"), kAsWalls),
              HasSubstr("claims 1024 x 1024 x 1024 cells, but the file holds 2"));
  for (const char* shape : {"2000, 2000, 2000", "2000000, 2, 2", "20000, 20000, 2"}) {
    EXPECT_THAT(outcome(npy("|b1", shape, ""), kAsWalls), HasSubstr("limits")) << shape;
  }
  EXPECT_THAT(outcome(npy("|b1", "0, 2, 2", "")), HasSubstr("is empty"));
  EXPECT_THAT(outcome(npy("|b1", "2, 2, 2, 2", "")), HasSubstr("or three: z, y and x"));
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
