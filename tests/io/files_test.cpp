#include "io/maps.hpp"
#include "io/write/output_file.hpp"
#include "io/write/raster.hpp"
#include "support/scratch.hpp"

namespace wayfield::testing {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using Files = InScratchFolder;

TEST_F(Files, ThatCannotBeReadAreNamed) {
  EXPECT_THAT(error_of([] { return load("gone.txt"); }), HasSubstr("gone.txt: cannot be read"));
  EXPECT_THAT(error_of([] { return load("."); }), HasSubstr("is a folder"));
  EXPECT_THAT(error_of([] { return load("/dev/zero"); }), HasSubstr("/dev/zero: is a device"));
  EXPECT_THAT(outcome("1,1e99", kAsCosts, "dear.csv"), HasSubstr("dear.csv: "));
}

TEST_F(Files, AddACostLayerWithTheLegend) {
  const LoadOptions options{.as = Meaning::heights,
                            .legend = parse_legend("11=wall,90=10,*=1"),
                            .costs = write("cover.csv", "11,90,nan,7\n"),
                            .cell_size = CellSize{2, 3}};
  const Map map = load(write("dem.csv", "5,6,7,8\n"), options);
  EXPECT_EQ(cells_of(map), "# 6 # 8");
  EXPECT_EQ(map.rules.class_costs.at(map.grid.class_at({1, 0})), 10);
  EXPECT_EQ(map.grid.cell_size(), (CellSize{2, 3}));
  EXPECT_THAT(map.files, ElementsAre("dem.csv", "cover.csv"));
  EXPECT_THAT(outcome("5,6\n", options), HasSubstr("cover.csv: is 4 x 1 cells"));
  EXPECT_EQ(outcome("5670", {.costs = "cover.csv"}), "55 540 # 0");
}

TEST_F(Files, DoNotOfferTheCostLayersLegendToTheMap) {
  const LoadOptions options{.as = Meaning::heights,
                            .legend = parse_legend("?=wall,*=1"),
                            .costs = write("cover.csv", "1,1,1\n1,1,1\n")};
  for (const char* map : {"Sab\nc?E\n", "123\n4?6\n"}) {
    EXPECT_THAT(outcome(map, options),
                HasSubstr("line 2: at cell 1,1, nothing gives a meaning to '?'"));
  }
}

TEST_F(Files, ReadBackAsTheyWereWritten) {
  const auto fill = [](std::size_t y, std::span<double> row) {
    row[0] = y == 0 ? 0.1 : 1e15;
    row[1] = y == 0 ? kInfinity : 0;
  };
  for (const auto writer : {io::write_csv, io::write_json, io::write_npy}) {
    io::OutputFile file("field");
    writer(file, {2, 2, io::NumberType::float64, fill});
    file.commit();
    EXPECT_EQ(cells_of(load("field", kAsCosts)), "0.1 # / 1000000000000000 0");
  }
}

TEST_F(Files, AreWrittenWholeOrNotAtAll) {
  namespace fs = std::filesystem;
  write("old.csv", "old");
  fs::permissions("old.csv", fs::perms::owner_read | fs::perms::owner_write);
  fs::create_symlink("old.csv", "link.csv");
  io::OutputFile("link.csv").write("abandoned");
  EXPECT_EQ(read("old.csv"), "old");

  io::OutputFile file("link.csv");
  file.write("new");
  file.commit();
  EXPECT_EQ(read("old.csv"), "new");
  EXPECT_EQ(fs::status("old.csv").permissions(), fs::perms::owner_read | fs::perms::owner_write);
  EXPECT_THAT(files(), ElementsAre("link.csv", "old.csv"));
}

TEST(Frame, PlacesCellsInTheFilesOwnCoordinates) {
  const Frame turned{.origin = {100, 50}, .column = {0, 2}, .row = {4, 0}};
  EXPECT_EQ(turned.centre({1, 2}), (Point{110, 53}));
  EXPECT_EQ(turned.in_cells({110, 53}), (Point{1.5, 2.5}));
}

TEST(Legend, MakesRealWallsAmongClasses) {
  for (const char* content : {"1,2,3\n", "123\n"}) {
    Map map = parse(content, with_legend("1=1,2=wall,3=5"));
    EXPECT_TRUE(map.grid.blocked({1, 0})) << content;
    map.grid.set_blocked(Cell{1, 0}, false);
    EXPECT_EQ(cells_of(map), "1 1 5");
  }
}

}  // namespace
}  // namespace wayfield::testing
