// Damaged and vast files, full disks, signals and too little memory, where GDAL does the work.

#include "gis/terrain.hpp"

namespace wayfield::testing {
namespace {

class GisFailures : public Terrain {
 protected:
  GisFailures() {
    raster("dem.tif", 1, 1, "1",
           kUtm + std::string(" -outsize 300 300 -a_ullr 500000 4409000 509000 4400000"));
  }

  static std::string mosaic(const std::string& side, const std::string& band = "") {
    return write("a.vrt", "<VRTDataset rasterXSize='" + side + "' rasterYSize='" + side +
                              "'><GeoTransform>500000,0.1,0,4409000,0,-0.1</GeoTransform>" +
                              "<VRTRasterBand dataType='Float64' band='1'>" + band +
                              "</VRTRasterBand></VRTDataset>");
  }
  static std::string mosaic_of(const std::string& source) {
    return mosaic("9",
                  "<SimpleSource><SourceFilename>" + source + "</SourceFilename></SimpleSource>");
  }

  static inline const std::string kField = "field dem.tif --as costs --from 0,0 ";
  static inline const std::string kRoute = "route dem.tif --as costs --from 0,0 --to 9,9 ";
};

TEST_F(GisFailures, RefuseAFileThatIsCutOff) {
  for (const auto& [name, format] : {std::pair<std::string, std::string>{"a.tif", "GTiff"},
                                     {"b.tif", "GTiff -co COMPRESS=LZW"},
                                     {"c.bil", "ENVI"},
                                     {"d.bil", "EHdr"},
                                     {"e.nc", "netCDF"},
                                     {"f.nc", "netCDF -co FORMAT=NC2"},
                                     {"g.nc", "netCDF -co FORMAT=NC4"},
                                     {"h.map", "PCRaster -co PCRASTER_VALUESCALE=VS_SCALAR"}}) {
    raster(name, 2, 2, "1 2\n3 4", "-ot Float32 -outsize 90 90 -r bilinear -of " + format);
    output("info --as costs " + name);
    const std::string whole = read(name);
    for (const std::size_t size : {whole.size() / 2, whole.size() - 9}) {
      write(name, whole.substr(0, size));
      EXPECT_THAT(refusal("info --as costs " + name), HasSubstr("cut off")) << format << size;
    }
  }
  EXPECT_THAT(refusal("info --as costs " + write("a.tif", read("a.tif").substr(0, 100))),
              HasSubstr("cut off"));
  EXPECT_THAT(refusal("info --as costs " + mosaic_of("NETCDF:e.nc:Band1")), HasSubstr("cut off"));
  write("dem.tif.aux.xml", "<PAMDataset><SRS>EPSG");
  EXPECT_THAT(refusal("info dem.tif --as costs"), HasSubstr("its dem.tif.aux.xml is cut off"));
}

TEST_F(GisFailures, RefuseAVastRasterAtOnce) {
  if (!can_limit_memory()) GTEST_SKIP();
  const auto refused = [](const std::string& arguments) {
    return run("ulimit -v 1048576; wayfield info --as heights " + arguments).err;
  };
  EXPECT_THAT(refused(mosaic("40000")), HasSubstr("too large for memory: its 40000 x 40000 cells"));
  EXPECT_THAT(refused(mosaic("50000")), HasSubstr("the limits are"));
  EXPECT_THAT(refused("dem.tif --costs " + mosaic("2000000000")),
              HasSubstr("a.vrt: has 90000 x 90000 cells over the map"));
}

TEST_F(GisFailures, OfMemoryNameTheMap) {
  if (!can_limit_memory()) GTEST_SKIP();
  for (const std::string limit : {"-v 100000", "-v 200000", "-v 300000", "-s 2000000 -v 1500000"}) {
    const Outcome outcome =
        run_in_vain("ulimit " + limit + "; wayfield " + kField + "--output a.tif", {"a.tif"});
    EXPECT_EQ(outcome.status, 2) << limit;
    EXPECT_THAT(outcome.err, AllOf(HasSubstr("dem.tif: "), HasSubstr("not enough memory")));
  }
}

TEST_F(GisFailures, OfThreadsLeaveTheCompressionToOne) {
  if (!can_limit_memory()) GTEST_SKIP();
  // There is room for one more stack of this size.
  tool("ulimit -s 1000000 -v 2000000; timeout 60 wayfield " + kField + "--output a.tif");
  EXPECT_EQ(tool("gdallocationinfo -valonly a.tif 2 0"), "60\n");
}

TEST_F(GisFailures, OfMemoryForManyPointsAreNoCrash) {
  if (!can_limit_memory()) GTEST_SKIP();
  std::string points = "[-104.99,39.76]";
  for (int i = 0; i < 20; ++i) points += "," + points;
  write("a.geojson", R"({"type": "MultiPoint", "coordinates": [)" + points + "]}");
  EXPECT_THAT(run("ulimit -v 500000; wayfield " + kField + "--from a.geojson").err,
              HasSubstr("not enough memory"));
}

TEST_F(GisFailures, OfTheDiskLeaveTheOldFiles) {
  for (const std::string name : {"a.geojson", "a.gpx", "a.gpkg"}) {
    expect_full_disk(kRoute + "--output " + name, {name});
  }
  const std::vector<std::string> set = {"a.tif", "a.tif.aux.xml", "a.tif.ovr"};
  expect_full_disk(kField + "--output a.tif", set);
  expect_full_disk(kField + "--cell-size 1 --crs +proj=eqearth --output a.tif", set);
  EXPECT_EQ(run_in_vain("ulimit -f 20; wayfield " + kField + "--output a.tif", set).status, 2);
}

#ifdef __linux__
TEST_F(GisFailures, BySignalsLeaveTheOldFiles) {
  expect_clean_ends(kField + "--crs +proj=eqearth --cell-size 1 --output a.tif --nearest pipe.csv",
                    {"a.tif", "a.tif.aux.xml", "a.tif.ovr"});
}
#endif

TEST_F(GisFailures, NeverTakeAnInputWithThem) {
  tool("gdalsrsinfo -o wkt1 dem.tif > crs.json; gzip -k dem.tif; cp dem.tif a.tif.ovr");
  raster("b.asc", 1, 1, "1");
  const auto spared = [](const std::string& arguments) {
    EXPECT_THAT(refusal(arguments), HasSubstr("is an input")) << arguments;
  };
  spared(kField + "--crs crs.json --output crs.json");
  spared("field a.tif.ovr --as costs --from 0,0 --output a.tif");
  spared("index b.asc --as costs --output b.prj");
  spared("index --as costs --output b.prj " + mosaic_of("b.asc"));
  spared("index --as costs --output dem.tif.gz " + mosaic_of("/vsigzip/dem.tif.gz"));
  spared("field --as costs --from 0,0 --output dem.tif " + mosaic_of("GTIFF_DIR:1:dem.tif"));
}

TEST_F(GisFailures, ShowNamesAsText) {
  const std::string name = kUnrulyName;
  const std::string crs = " --crs 'LOCAL_CS[\"" + name + "\",UNIT[\"metre\",1]]'";
  raster("a.nc", 1, 1, "1", "-co FORMAT=NC4");
  write(name + ".nc", read("a.nc").substr(0, 3000));
  write(name + ".tif", read("dem.tif").substr(0, 3000));
  write("a.geojson",
        R"({"type": "Feature", "properties": {"name": "Z\u001b[2J\u009b\u202e\uffff"}, )"
        R"("geometry": {"type": "Point", "coordinates": [-104.99, 39.76]}})");
  for (const std::string& arguments :
       {"info --as costs '" + name + ".nc'", "info --as costs '" + name + ".tif'",
        "info --as costs " + mosaic_of(name), "info dem.tif --as costs" + crs,
        "info dem.tif --as costs --json" + crs,
        std::string("matrix dem.tif --as costs --from a.geojson")}) {
    expect_only_text(run("wayfield " + arguments));
  }
  // A line bears its places' names, with the controls spelled out, since XML cannot hold them.
  for (const std::string file : {"b.geojson", "b.gpx", "b.gpkg"}) {
    output("route dem.tif --as costs --from 0,0 --to a.geojson --output " + file);
    EXPECT_THAT(read(file), Not(HasSubstr("\x1b[2J")));
    EXPECT_THAT(tool("ogrinfo -q -al " + file), HasSubstr(R"(= to Z\x1b[2J\xc2\x9b)"));
  }
  output(kRoute + R"(--output c.gpkg --crs "LOCAL_CS[\"a'); --\",UNIT[\"metre\",1]]")");
  EXPECT_THAT(tool("ogrinfo -so c.gpkg route"), HasSubstr("\"a'); --\""));
}

}  // namespace
}  // namespace wayfield::testing
