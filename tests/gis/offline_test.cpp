// Files that name an address must not make wayfield call it. The address is this test's own port.

#include <netinet/in.h>
#include <sys/socket.h>
#include <unistd.h>

#include "gis/terrain.hpp"

namespace wayfield::testing {
namespace {

class GisOffline : public Terrain {
 protected:
  GisOffline() {
    sockaddr_in address{};
    address.sin_family = AF_INET;
    address.sin_addr.s_addr = htonl(INADDR_LOOPBACK);
    socklen_t size = sizeof address;
    EXPECT_EQ(bind(port_, reinterpret_cast<sockaddr*>(&address), size), 0);
    EXPECT_EQ(listen(port_, 16), 0);
    EXPECT_EQ(getsockname(port_, reinterpret_cast<sockaddr*>(&address), &size), 0);
    url_ = "http://127.0.0.1:" + std::to_string(ntohs(address.sin_port)) + "/dem";
    raster("dem.tif", 2, 1, "1 2");
  }
  ~GisOffline() override { close(port_); }

  /// With no proxy, so that a call would come here; and not for long, as none is answered.
  static Outcome directly(const std::string& line, int seconds = 20) {
    return run("no_proxy='*' NO_PROXY='*' timeout -s KILL " + std::to_string(seconds) + " " + line);
  }

  [[nodiscard]] bool was_called() const {
    const int call = accept(port_, nullptr, nullptr);
    return call >= 0 && close(call) == 0;
  }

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

  int port_ = socket(AF_INET, SOCK_STREAM | SOCK_NONBLOCK | SOCK_CLOEXEC, 0);
  std::string url_;
};

TEST_F(GisOffline, RefusesAMosaicWithARemoteSource) {
  for (const std::string& source :
       {url_, "/vsicurl/" + url_, "/vsizip//vsicurl_streaming/" + url_, "NETCDF:\"" + url_ + "\":z",
        mosaic("inner.vrt", url_), tile_service("tiles.xml")}) {
    const Outcome outcome = directly("wayfield info --as costs " + mosaic("all.vrt", source));
    EXPECT_EQ(outcome.status, 2) << source;
    EXPECT_THAT(outcome.err, HasSubstr("local files only")) << source;
  }
  EXPECT_FALSE(was_called());
}

TEST_F(GisOffline, TakesNoCoordinateSystemFromAnAddress) {
  EXPECT_EQ(directly("wayfield info dem.tif --as costs --crs " + url_).status, 2);
  write("sites.geojson", R"({"type": "Point", "coordinates": [0, 0], "crs": {"type": "link", )"
                         R"("properties": {"href": ")" +
                             url_ + R"("}}})");
  EXPECT_EQ(directly("wayfield field dem.tif --as costs --from sites.geojson").status, 2);
  EXPECT_FALSE(was_called());
}

#ifdef __linux__
TEST_F(GisOffline, StopsACallThatNoCheckSees) {
  // GDAL opens a mask beside a raster with any driver.
  (void)tile_service("dem.tif.msk");
  write("dem.tif.msk.aux.xml",
        "<PAMDataset><Metadata><MDI key='INTERNAL_MASK_FLAGS_1'>2</MDI></Metadata></PAMDataset>");
  EXPECT_EQ(directly("wayfield info dem.tif --as costs").status, 2);
  EXPECT_FALSE(was_called());
  directly("env GDAL_HTTP_TIMEOUT=1 gdal_translate -b mask dem.tif mask.tif");
  EXPECT_TRUE(was_called()) << "GDAL by itself should have called, or this test shows nothing";
}
#endif

}  // namespace
}  // namespace wayfield::testing
