// What ties an answer to the places that it came from: names, and numbers of features.

#include "gis/terrain.hpp"

namespace wayfield::testing {
namespace {

using ::testing::ContainsRegex;

class PlaceNames : public Terrain {
 protected:
  PlaceNames() { raster("map.tif", 6, 1, "1 1 1 1 1 1"); }

  static constexpr const char* kMap = " map.tif --as costs --moves 4 ";

  /// Some columns of a CSV file, with a semicolon after each row.
  static std::string columns_of(const std::string& file, const std::string& headings) {
    return tool("ogr2ogr -f CSV -lco STRING_QUOTING=IF_NEEDED /vsistdout/ " + file + " -select " +
                headings + " | tail -n +2 | tr '\\n' ';'");
  }
  /// Points at the cells 0,0 and 5,0 with no .prj, in the bytes of Windows-1252 with no .cpg.
  static void latin_shapefile() {
    write("sites.csv", "WKT,name\nPOINT (500015 4400015),Hut\nPOINT (500165 4400015),São José\n");
    tool("ogr2ogr -lco ENCODING=CP1252 sites.shp sites.csv && rm sites.cpg");
  }
};

TEST_F(PlaceNames, ThatAreNotUtf8AreRefusedForALayerAndElseWarnedOf) {
  latin_shapefile();
  write("latin.csv", "name,x,y\nHut,0,0\nS\xe3o Jos\xe9,5,0\n");
  for (const std::string file : {"sites.shp", "latin.csv"}) {
    const auto says_why = HasSubstr(file + R"(: the name of feature 2, 'S\xe3o Jos\xe9', is not)");
    for (const std::string command : {"field --catchments a.geojson", "routes", "network"}) {
      EXPECT_THAT(refusal(command + kMap + "--from " + file), AllOf(says_why, HasSubstr(".cpg")));
    }
    const Outcome shown = run(std::string("wayfield matrix") + kMap + "--from " + file);
    EXPECT_THAT(shown.out, HasSubstr(R"(S\xe3o Jos\xe9,150,0)"));
    EXPECT_THAT(shown.err, says_why);
  }
  write("queries.csv", "from_x,from_y,to_x,to_y,to_name\n0,0,5,0,Jos\xe9\n");
  EXPECT_THAT(refusal("batch map.tif queries.csv --as costs --output a.geojson"),
              HasSubstr("queries.csv: the name of line 2"));
  write("sites.cpg", "CP1252");
  output(std::string("field") + kMap + "--to sites.shp --catchments a.geojson");
  EXPECT_THAT(read("a.geojson"), HasSubstr(R"("name": "São José")"));
}

TEST_F(PlaceNames, ComeWithTheNumbersOfTheirFeaturesWhateverIsLeftOut) {
  write("sites.csv", "name,x,y,wait\nFar,9,9,0\nClinic,0,0,0\nLost,,,\nClinic,3,0,0\n,5,0,0\n");
  const auto with_gaps = [](const std::string& command) {
    const Outcome outcome =
        run("wayfield " + command + kMap + "--from sites.csv --coords cell --skip-off-map");
    EXPECT_EQ(outcome.status, 0) << outcome.err;
    EXPECT_THAT(outcome.err, HasSubstr("line 2, 'Far' and line 4, 'Lost'"));
  };
  with_gaps("field --start-cost wait --catchments a.csv --places b.csv");
  EXPECT_EQ(columns_of("a.csv", "name,place,feature"), "Clinic,0,2;Clinic,1,4;feature 5,2,5;");
  EXPECT_EQ(columns_of("b.csv", "number,name,feature"), "0,Clinic,2;1,Clinic,4;2,feature 5,5;");
  with_gaps("routes --output a.csv");
  EXPECT_EQ(columns_of("a.csv", "cost,from_feature,to_feature"), "90.0,2,4;60.0,4,5;60.0,5,4;");
  with_gaps("network --output a.csv");
  EXPECT_EQ(columns_of("a.csv", "name,from_feature,to_feature"),
            "Clinic to feature 5,4,5;Clinic to Clinic,2,4;");
  EXPECT_THAT(refusal(std::string("field") + kMap + "--to " + write("gap.csv", "x,y\n0,0\n1,\n")),
              ContainsRegex("line 3: a coordinate is missing.*--skip-off-map"));
}

TEST_F(PlaceNames, HeadAMatrixOfShapesThatHaveNone) {
  write("woods.csv",
        "WKT,code\n\"LINESTRING (500010 4400015,500020 4400015)\",a\n"
        "\"LINESTRING (500100 4400015,500170 4400015)\",b\n");
  tool("ogr2ogr woods.shp woods.csv");
  const std::string matrix = std::string("matrix") + kMap + "--from ";
  EXPECT_EQ(output(matrix + "woods.shp"), ",feature 1,feature 2\nfeature 1,0,90\nfeature 2,90,0\n");
  write("points.csv", "x,y\n1,0\n");
  EXPECT_EQ(output(matrix + "points.csv"), "0\n");
  EXPECT_EQ(run("wayfield " + matrix + "points.csv --name-column nmae").out,
            ",\"(1, 0)\"\n\"(1, 0)\",0\n");
}

TEST_F(PlaceNames, OfPointsWithNoSystemAreInTheFrameUnlessTheyAreCells) {
  for (const std::string point : {"500105 4400015", "3 0"}) {
    write("one.csv", "WKT,name\nPOINT (" + point + "),Hut\n");
    tool("ogr2ogr one.shp one.csv");
    EXPECT_EQ(cost("map.tif --as costs --from 0,0 --to one.shp"), 90) << point;
  }
}

}  // namespace
}  // namespace wayfield::testing
