// A file must not make wayfield call an address or run a program. Every address is this test's own.

#include <netinet/in.h>
#include <sys/socket.h>
#include <unistd.h>

#include <atomic>
#include <thread>

#include "gis/terrain.hpp"

namespace wayfield::testing {
namespace {

/// Notes each call, and then hangs up.
class Server {
 public:
  Server() {
    address_.sin_family = AF_INET;
    address_.sin_addr.s_addr = htonl(INADDR_LOOPBACK);
    socklen_t size = sizeof address_;
    EXPECT_EQ(bind(port_, address(), size), 0);
    EXPECT_EQ(listen(port_, 16), 0);
    EXPECT_EQ(getsockname(port_, address(), &size), 0);
    answering_ = std::thread([this] {
      for (int call = 0; !closing_ && (call = accept(port_, nullptr, nullptr)) >= 0; close(call)) {
        called_ = true;
      }
    });
  }
  ~Server() {
    closing_ = true;
    const int last = socket(AF_INET, SOCK_STREAM, 0);
    std::ignore = connect(last, address(), sizeof address_);
    answering_.join();
    close(last);
    close(port_);
  }

  [[nodiscard]] std::string url() const {
    return "http://127.0.0.1:" + std::to_string(ntohs(address_.sin_port)) + "/dem";
  }
  /// Since this was last asked.
  [[nodiscard]] bool was_called() { return called_.exchange(false); }

 private:
  sockaddr* address() { return reinterpret_cast<sockaddr*>(&address_); }

  int port_ = socket(AF_INET, SOCK_STREAM, 0);
  sockaddr_in address_{};
  std::atomic<bool> called_ = false;
  std::atomic<bool> closing_ = false;
  std::thread answering_;
};

class GisOffline : public Terrain {
 protected:
  GisOffline() { raster("dem.tif", 2, 1, "1 2"); }

  /// With no proxy, so that a call would come here, and with all that GDAL and PROJ can be allowed.
  [[nodiscard]] Outcome directly(const std::string& line) const {
    return run(
        "export no_proxy='*' NO_PROXY='*' GDAL_VRT_ENABLE_PYTHON=YES PROJ_NETWORK=ON "
        "PROJ_USER_WRITABLE_DIRECTORY=$PWD PROJ_NETWORK_ENDPOINT=" +
        url_ + "\n" + line);
  }

  Outcome without_a_call(const std::string& arguments, int status = 2) {
    Outcome outcome = directly("wayfield " + arguments);
    EXPECT_EQ(outcome.status, status) << arguments << "\n" << outcome.err;
    EXPECT_FALSE(server_.was_called()) << arguments;
    return outcome;
  }

  /// GDAL's own tool must call, or the test shows nothing.
  void expect_a_call(const std::string& line) {
    std::ignore = directly(line);
    EXPECT_TRUE(server_.was_called()) << line;
  }

  /// GDAL opens a mask beside a raster with any driver, where no check of wayfield's sees it.
  static void use_as_mask(const std::string& file) {
    write("dem.tif.msk", read(file));
    write("dem.tif.msk.aux.xml", std::string("<PAMDataset>") + kMaskFlags + "</PAMDataset>");
  }

  static constexpr const char* kMaskFlags =
      "<Metadata><MDI key='INTERNAL_MASK_FLAGS_1'>2</MDI></Metadata>";

  static std::string mosaic(const std::string& name, const std::string& source) {
    return write(name,
                 "<VRTDataset rasterXSize='2' rasterYSize='1'><VRTRasterBand band='1' "
                 "dataType='Byte'><SimpleSource><SourceFilename>" +
                     source + "</SourceFilename></SimpleSource></VRTRasterBand></VRTDataset>");
  }

  [[nodiscard]] std::string tile_service(const std::string& name) const {
    return write(name,
                 "<GDAL_WMS><Service name='TMS'><ServerUrl>" + url_ +
                     "/${z}/${x}/${y}</ServerUrl></Service><DataWindow><UpperLeftX>0</UpperLeftX>"
                     "<UpperLeftY>1</UpperLeftY><LowerRightX>2</LowerRightX><LowerRightY>0"
                     "</LowerRightY><SizeX>2</SizeX><SizeY>1</SizeY><TileLevel>0</TileLevel>"
                     "</DataWindow><BandsCount>1</BandsCount></GDAL_WMS>");
  }

  Server server_;
  std::string url_ = server_.url();
};

TEST_F(GisOffline, RefusesAMosaicWithARemoteSource) {
  write("wmts.xml", "<GDAL_WMTS><GetCapabilitiesUrl>" + url_ + "</GetCapabilitiesUrl></GDAL_WMTS>");
  for (const std::string& source :
       {url_, "/vsicurl/" + url_, "/vsizip//vsicurl_streaming/" + url_ + ".zip/a.tif",
        "NETCDF:\"" + url_ + "\":z", mosaic("inner.vrt", url_), tile_service("tiles.xml"),
        std::string("wmts.xml")}) {
    EXPECT_THAT(without_a_call("info --as costs " + mosaic("all.vrt", source)).err,
                HasSubstr("local files only"));
    expect_a_call("gdal_translate all.vrt copy.tif");
  }
  mosaic("all.vrt", "/vsicurl/" + url_);
  without_a_call("info dem.tif --as heights --costs all.vrt");
}

TEST_F(GisOffline, TakesNoAddressForAFile) {
  write("floor.yaml", "image: " + url_ + "\nresolution: 1\norigin: [0, 0, 0]\nnegate: 0\n" +
                          "occupied_thresh: 0.65\nfree_thresh: 0.2\n");
  write("level.tmx",
        "<!DOCTYPE map SYSTEM '" + url_ + "' [<!ENTITY e SYSTEM '" + url_ + "'>]>" +
            "<map orientation='orthogonal' width='1' height='1' tilewidth='8' " +
            "tileheight='8'><tileset firstgid='1' source='" + url_ + "'/><layer " +
            "name='a' width='1' height='1'><data encoding='csv'>&e;</data></layer></map>");
  for (const std::string& arguments :
       {"info " + url_, "info /vsicurl/" + url_, "info " + tile_service("tiles.xml"),
        "info dem.tif --as heights --costs " + url_, "field dem.tif --as costs --from " + url_,
        "field dem.tif --as costs --from 0,0 --output /vsicurl/" + url_ + ".tif",
        std::string("info floor.yaml"), std::string("info level.tmx --cost-property cost")}) {
    without_a_call(arguments);
  }
  expect_a_call("gdalinfo " + url_);
}

TEST_F(GisOffline, TakesNoCoordinateSystemFromAnAddress) {
  without_a_call("info dem.tif --as costs --crs " + url_);
  expect_a_call("gdalsrsinfo " + url_);
  write("sites.geojson", R"({"type": "Point", "coordinates": [0, 0], "crs": {"type": "link", )"
                         R"("properties": {"href": ")" +
                             url_ + R"("}}})");
  without_a_call("field dem.tif --as costs --from sites.geojson");
  expect_a_call("ogrinfo -al sites.geojson");
}

TEST_F(GisOffline, FetchesNothingThatAFileOfPointsNames) {
  const std::string field = "field dem.tif --as costs --from ";
  write("a.gpx", "<!DOCTYPE gpx SYSTEM '" + url_ + "' [<!ENTITY e SYSTEM '" + url_ + "'>]>" +
                     "<gpx version='1.1'><wpt lat='39.7500' lon='-104.9998'><name>&e;</name>" +
                     "</wpt></gpx>");
  without_a_call(field + "a.gpx", 0);
  write("a.vrt", "<OGRVRTDataSource><OGRVRTLayer name='a'><SrcDataSource>" + url_ +
                     "</SrcDataSource></OGRVRTLayer></OGRVRTDataSource>");
  write("a.xml", "<OGRWFSDataSource><URL>" + url_ + "</URL></OGRWFSDataSource>");
  for (const std::string file : {"a.vrt", "a.xml"}) {
    without_a_call(field + file);
    expect_a_call("ogrinfo -al " + file);
  }
}

TEST_F(GisOffline, ShiftsDatumsWithoutFetchingGrids) {
  raster("old.tif", 1, 1, "1",
         "-outsize 9 9 -a_srs EPSG:26713 -a_ullr 499000 4401000 501000 4399000");
  without_a_call(
      "route old.tif --as costs --coords lonlat --from -105,39.75 --to -105,39.751 "
      "--output a.gpx",
      0);
  EXPECT_THAT(without_a_call("info dem.tif --as heights --costs old.tif", 0).out,
              HasSubstr("blocked    0"));
  expect_a_call("echo -105 39.75 | gdaltransform -s_srs EPSG:4326 -t_srs EPSG:26713");
}

#ifdef __linux__
TEST_F(GisOffline, StopsACallThatNoCheckSees) {
  use_as_mask(tile_service("tiles.xml"));
  without_a_call("info dem.tif --as costs");
  expect_a_call("gdal_translate -b mask dem.tif mask.tif");
}
#endif

TEST_F(GisOffline, RunsNoProgramThatAMosaicHolds) {
  write("code.vrt", std::string("<VRTDataset rasterXSize='2' rasterYSize='1'>") + kMaskFlags +
                        "<VRTRasterBand band='1' dataType='Byte' subClass='VRTDerivedRasterBand'>"
                        "<PixelFunctionType>f</PixelFunctionType><PixelFunctionLanguage>Python"
                        "</PixelFunctionLanguage><PixelFunctionCode>"
                        "def f(*given, **named): open('ran', 'w').close()"
                        "</PixelFunctionCode></VRTRasterBand></VRTDataset>");
  EXPECT_THAT(without_a_call("info code.vrt --as costs").err, HasSubstr("holds a program"));
  use_as_mask("code.vrt");
  without_a_call("info dem.tif --as costs");
  EXPECT_FALSE(files().contains("ran"));
  std::ignore = directly("PATH=/usr/bin:$PATH gdal_translate -b mask dem.tif mask.tif");
  if (!files().contains("ran")) GTEST_SKIP() << "this GDAL finds no Python with NumPy to run";
}

}  // namespace
}  // namespace wayfield::testing
