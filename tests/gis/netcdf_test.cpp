// The CF conventions.

#include <algorithm>

#include "gis/terrain.hpp"

namespace wayfield::testing {
namespace {

class GisNetcdf : public Terrain {
 protected:
  /// Its values are apart by spaces, and `xml` adds to it.
  struct Variable {
    std::string name;
    std::string values;
    std::string xml{};
  };

  static std::string unit(const std::string& name) { return "<Unit>" + name + "</Unit>"; }
  static std::string attribute(const std::string& name, const std::string& value,
                               const std::string& type = "String") {
    return "<Attribute name='" + name + "'><DataType>" + type + "</DataType><Value>" + value +
           "</Value></Attribute>";
  }

  /// Writes a.nc.
  static void netcdf(const Variable& rows, const Variable& columns, const Variable& cells) {
    const auto array = [](const Variable& variable, const std::string& dimensions) {
      return "<Array name='" + variable.name + "'><DataType>Float64</DataType>" + dimensions +
             variable.xml + "<InlineValues>" + variable.values + "</InlineValues></Array>";
    };
    std::string xml;
    std::string both;
    for (const Variable& axis : {rows, columns}) {
      const std::string reference = "<DimensionRef ref='" + axis.name + "'/>";
      xml += "<Dimension name='" + axis.name + "' size='" +
             std::to_string(std::ranges::count(axis.values, ' ') + 1) + "'/>" +
             array(axis, reference);
      both += reference;
    }
    write("a.vrt",
          "<VRTDataset><Group name='/'>" + xml + array(cells, both) + "</Group></VRTDataset>");
    tool("rm -f a.nc; gdalmdimtranslate -q a.vrt a.nc");
  }

  const Variable kY{"y", "10 20", attribute("axis", "Y") + unit("m")};
  const Variable kX{"x", "10 20 30", attribute("axis", "X") + unit("m")};
  const Variable kCells{"z", "1 2 3 4 5 6"};
};

TEST_F(GisNetcdf, HasNorthUpWhateverItsAxesAreCalled) {
  for (const auto& [y, x] : {std::pair{kY, kX}, {{"j", "10 20"}, {"i", "10 20 30"}}}) {
    netcdf(y, x, kCells);
    EXPECT_EQ(heights("a.nc").grid.height_at({0, 0}), 4) << y.name;
    EXPECT_EQ(heights("a.nc").frame->centre({0, 0}), (Point{10, 20})) << y.name;
    netcdf({y.name, "20 10", y.xml}, x, kCells);
    EXPECT_EQ(heights("a.nc").grid.height_at({0, 0}), 1) << y.name;
    EXPECT_EQ(heights("a.nc").frame->centre({0, 0}), (Point{10, 20})) << y.name;
  }
}

TEST_F(GisNetcdf, IsTurnedIfXComesFirst) {
  netcdf(kX, {"y", "10 30", kY.xml}, kCells);
  const Map map = heights("a.nc");
  EXPECT_EQ(map.grid.cell_size(), (CellSize{10, 20}));
  EXPECT_EQ(map.frame->centre({2, 0}), (Point{30, 30}));
  EXPECT_EQ(map.grid.height_at({2, 0}), 6);
  EXPECT_EQ(map.grid.height_at({1, 1}), 3);
  raster("dem.tif", 3, 1, "0 0 0", "-a_ullr 5 40 35 20");
  EXPECT_EQ(heights("dem.tif", {.costs = "a.nc"}).grid.cost_at({1, 0}), 4);
}

TEST_F(GisNetcdf, HasTheUnitsOfItsAxes) {
  netcdf({"y", "4400 4402", attribute("standard_name", "projection_y_coordinate") + unit("km")},
         {"x", "500 502 504", attribute("standard_name", "projection_x_coordinate") + unit("km")},
         kCells);
  tool("gdal_translate -q a.nc one.vrt && gdal_translate -q a.nc copy.tif");
  for (const char* name : {"a.nc", "one.vrt", "copy.tif"}) {
    EXPECT_EQ(heights(name).grid.cell_size(), (CellSize{2000, 2000})) << name;
    EXPECT_EQ(heights(name, {.crs = "EPSG:32613"}).frame->centre({0, 0}), (Point{500000, 4402000}));
  }
  netcdf({"lat", "59 60", unit("degrees_north")}, {"lon", "179 -180 -179", unit("degrees_east")},
         kCells);
  EXPECT_NEAR(heights("a.nc").grid.cell_size().x, 55800, 0.1);
  netcdf({"y", "1 2", unit("s")}, kX, kCells);
  EXPECT_THAT(refusal("info a.nc --as costs"), HasSubstr("y coordinates in 's'"));
}

TEST_F(GisNetcdf, MustBeEvenlySpacedButForRounding) {
  netcdf(kY, {"x", "0 100 206", kX.xml}, kCells);
  EXPECT_THAT(refusal("info a.nc --as costs"), HasSubstr("x coordinates that are not evenly"));
  EXPECT_EQ(heights("a.nc", {.cell_size = CellSize{3, 3}}).grid.cell_size().x, 3);
  netcdf(kY, {"x", "0 0.33 0.67", kX.xml}, kCells);
  EXPECT_NEAR(heights("a.nc").grid.cell_size().x, 0.335, 1e-9);
}

TEST_F(GisNetcdf, HasMissingValuesAndValidRanges) {
  const auto number = [](const char* name, const char* value) {
    return attribute(name, value, "Float64");
  };
  netcdf(kY, kX,
         {"z", kCells.values, "<NoDataValue>2</NoDataValue>" + number("missing_value", "4")});
  EXPECT_EQ(walls_of(heights("a.nc")), "#..\n.#.");
  netcdf(kY, kX,
         {"z", kCells.values,
          "<Scale>10</Scale>" + number("valid_min", "2") + number("valid_max", "5")});
  EXPECT_EQ(walls_of(heights("a.nc")), "..#\n#..");
  EXPECT_EQ(heights("a.nc").grid.height_at({0, 0}), 40);
}

TEST_F(GisNetcdf, MayHoldDepths) {
  netcdf(kY, kX, {"z", kCells.values, attribute("positive", "down") + unit("ft")});
  EXPECT_EQ(heights("a.nc").grid.height_at({0, 0}), -4);
  EXPECT_EQ(heights("a.nc").rules.z_scale, 0.3048);
}

}  // namespace
}  // namespace wayfield::testing
