#include <string>

#include "gis/terrain.hpp"
#include "io/maps.hpp"

namespace wayfield::testing {
namespace {

class TextGrids : public Terrain {
 protected:
  static Map read_heights(const std::string& name, const std::string& text) {
    return load(write(name, text), kAsHeights);
  }

  /// Three by two cells of 30 m, whose north-west corner is at 500000,4400060.
  static void expect_the_grid(const std::string& name, const std::string& text) {
    SCOPED_TRACE(text);
    const Map map = read_heights(name, text);
    EXPECT_EQ(cells_of(map), "# 2.5 3 / 4 5 6");
    ASSERT_TRUE(map.frame);
    EXPECT_EQ(map.frame->origin, (Point{500000, 4400060}));
    EXPECT_EQ(map.frame->centre({2, 1}), (Point{500075, 4400015}));
    EXPECT_EQ(map.rules.walk, Walk::tobler);
    EXPECT_EQ(map.rules.charge, Charge::mean);
  }
};

TEST_F(TextGrids, PointsTakeUnitsFromTheirHeadingsEvenWhenPacked) {
  const std::string rows = "0,500000,4400000,1\n1,500030,4400000,2\n";
  EXPECT_EQ(read_heights("a.csv", ",x,y,z\n" + rows).rules.z_scale, 1);
  EXPECT_EQ(read_heights("a.csv", ",x,y,z_ft\n" + rows).rules.z_scale, 0.3048);
  tool("tar cf a.tar a.csv && gzip a.csv");
  for (const char* name : {"a.tar", "a.csv.gz"}) {
    EXPECT_EQ(cells_of(heights(name)), "1 2") << name;
    EXPECT_EQ(heights(name).rules.z_scale, 0.3048) << name;
  }
  const Map feet = read_heights("b.xyz", "x_ft,y_ft,z_ft\n500000,4400000,1\n500010,4400000,2\n");
  EXPECT_NEAR(feet.grid.cell_size().x, 3.048, 1e-9);
}

TEST_F(TextGrids, EsriIsReadAsItIsWritten) {
  const std::string place = "ncols 3\nnrows 2\nxllcorner 500000\nyllcorner 4400000\ncellsize 30\n";
  for (const char* rest :
       {"NODATA_value nan\nnan 2.5 3\n4 5 6\n", "NODATA_value NA\nNA 2.5 3\n4 5 6\n",
        "nodata -1\n-1 2.5\n3 4\n5 6\n", "-1.#IND,2.5,3\n4,5,6\n", "NAN;2,5;3\n4;5;6\n",
        "NODATA_value -3.4028234663852886e+38\n-3.402823e+38 2.5 3\n4 5 6\n"}) {
    expect_the_grid("a.asc", place + rest);
  }
  expect_the_grid("a.csv",
                  "ncols,3,\nnrows,2,\nxllcentre,500015,\nyllcentre,4400015,\ncellsize,30,\n"
                  "NODATA_value,-9999,\n-9999,2.5,3\n4,5,6\n");
}

TEST_F(TextGrids, GrassIsReadAsItIsWritten) {
  const std::string place =
      "north: 4400060\nsouth:4400000\neast: 500090\nwest: 500000\nrows: 2\ncols: 3\n";
  for (const char* rest : {"* 2.5 3\n4 5 6\n", "null: -9\ntype: float\n-9 2.5 3\n4 5 6\n",
                           "null: x\nmultiplier: 0.5\nx 5 6\n8 10 12\n"}) {
    expect_the_grid("a.txt", place + rest);
  }
  EXPECT_THAT(refusal("info --as costs " + write("a.asc", place + "5\n")), HasSubstr("cut off"));
  write("b.asc", "north: 0:00:36N\nsouth: 0\neast: 1:30W\nwest: 1:30:36W\nrows: 1\ncols: 1\n7\n");
  const Point origin = load("b.asc", {.as = Meaning::costs, .crs = "EPSG:4326"}).frame->origin;
  EXPECT_NEAR(origin.x, -1.51, 1e-12);
  EXPECT_NEAR(origin.y, 0.01, 1e-12);
}

TEST_F(TextGrids, PointsMakeTheSameRaster) {
  expect_the_grid("a.txt",
                  "500045 4400045 2.5\n500075 4400045 3\n500015 4400015 4\n500045 4400015 5\n"
                  "500075 4400015 6\n");
  expect_the_grid("a.xyz",
                  "500075;4400015;6\n500045;4400045;2,5\n500015;4400015;4\n500075;4400045;3\n"
                  "500045;4400015;5\n500075;4400015;6\n");
  expect_the_grid("a.csv",
                  ",z,y,x\n0,,4400045,500015\n1,4.0,4400015,500015\n2,2.5,4400045,500045\n,z,y,x\n"
                  "0,5.0,4400015,500045\n1,3.0,4400045,500075\n2,6.0,4400015,500075\n");
}

TEST_F(TextGrids, PointsKeepTheirOrderOfRowsAndTakeAProjection) {
  tool("gdalsrsinfo -o wkt_esri --single-line EPSG:32613 > a.prj");
  const Map map = read_heights("a.txt",
                               "500015 4400015 1\n500045 4400015 2\n"
                               "500015 4400035 3\n500045 4400035 4\n");
  EXPECT_EQ(cells_of(map), "1 2 / 3 4");
  EXPECT_EQ(map.frame->centre({1, 1}), (Point{500045, 4400035}));
  EXPECT_THAT(map.frame->crs, HasSubstr("13N"));
}

TEST_F(TextGrids, PointsAreToldFromANarrowMap) {
  EXPECT_EQ(outcome("0 0 5\n200 0 6\n400 0 7\n0 200 8\n200 200 9\n400 200 4\n", kAsCosts),
            "5 6 7 / 8 9 4");
  EXPECT_EQ(outcome("x,y,z\n0,0,5\n1,0,6\n2,0,7\n0,1,8\n1,1,9\n2,1,4\n", kAsCosts),
            "5 6 7 / 8 9 4");
  EXPECT_EQ(outcome("0,0,1\n0,1,0\n1,0,0\n1,1,1\n", kAsWalls), "1 1 # / 1 # 1 / # 1 1 / # # #");
  EXPECT_THAT(outcome("x,y,z\n0,0,1\n7.3,1,2\n10,5,3\n", kAsCosts), HasSubstr("gdal_grid"));
  EXPECT_THAT(outcome("x,y,z\n0,0,1\n1,0,2\n0,0,3\n", kAsCosts),
              HasSubstr("line 4: an earlier line gives this point another value"));
}

TEST_F(TextGrids, AFileOfPlacesMayHaveOnlyOneLayerOfThem) {
  write("p.geojson", R"({"type": "Point", "coordinates": [-104.9998249, 39.750313]})");
  tool("ogr2ogr -nln huts p.gpkg p.geojson && ogr2ogr -update -nln wells p.gpkg p.geojson");
  raster("map.tif", 3, 2, "1 1 1\n1 1 1");
  EXPECT_THAT(refusal("route map.tif --as costs --from p.gpkg --to 1,1"),
              HasSubstr("the layers 'huts', 'wells'. Name one"));
}

}  // namespace
}  // namespace wayfield::testing
