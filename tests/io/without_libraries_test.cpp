#include "io/maps.hpp"
#include "io/tiled/unpack.hpp"

namespace wayfield::testing {
namespace {

using ::testing::HasSubstr;

TEST(WithoutLibraries, AFormatNamesItsPackage) {
  EXPECT_EQ(outcome("image: a.pgm\nresolution: 1\nnegate: 0\n"),
            "map: this build cannot read ros files. Install libyaml-cpp-dev and build again");
  EXPECT_THAT(outcome("<map width='1'/>"), HasSubstr("libpugixml-dev"));
  EXPECT_THAT(outcome(R"({"layers": []})"), HasSubstr("nlohmann-json3-dev"));
}

TEST(WithoutLibraries, ACompressionNamesItsPackage) {
  const io::Source source("", "map");
  const auto message = [&](const char* method) {
    return error_of([&] { return io::tiled::decompress(source, method, "", 4); });
  };
  EXPECT_THAT(message("gzip"), HasSubstr("zlib1g-dev"));
  EXPECT_THAT(message("zstd"), HasSubstr("libzstd-dev"));
}

TEST(WithoutLibraries, APgmIsStillRead) { EXPECT_EQ(outcome("P2 2 1 1 0 1"), "# 1"); }

}  // namespace
}  // namespace wayfield::testing
