#include <new>

#include "io/lists.hpp"
#include "io/maps.hpp"
#include "support/scratch.hpp"

namespace {
std::size_t largest_allowed = SIZE_MAX;
}  // namespace

// The linker sends the libraries' calls of operator new here.
extern "C" void* __real__Znwm(std::size_t size);
extern "C" void* __wrap__Znwm(std::size_t size) {
  if (size > largest_allowed) throw std::bad_alloc();
  return __real__Znwm(size);
}

namespace wayfield::testing {
namespace {

class ShortOfMemory : public InScratchFolder {
 protected:
  template <class Read>
  static std::string refusal(Read read, std::size_t most = 50'000) {
    largest_allowed = most;
    std::string message = error_of(read);
    largest_allowed = SIZE_MAX;
    return message;
  }

  static std::string rows(int count) {
    std::string text;
    while (count-- > 0) text += "1,2\n";
    return text;
  }
};

TEST_F(ShortOfMemory, AReaderNamesTheFileThatNeededIt) {
  const std::string problem = ": there is not enough memory to read it";
  write("small.csv", rows(1));
  for (const std::string& name :
       {write("many_cells.csv", rows(5000)), write("many_bytes.csv", rows(20'000))}) {
    EXPECT_EQ(refusal([&] { return load(name, kAsCosts); }), name + problem);
    EXPECT_EQ(refusal([&] { return load("small.csv", {.as = Meaning::heights, .costs = name}); }),
              name + problem);
    io::Source source(name);
    EXPECT_EQ(refusal([&] { return io::read_points(source); }), name + problem);
  }
}

TEST_F(ShortOfMemory, AVolumeOfWallsNeedsNoByteForEachCell) {
  write("lift.csv", "0,0,0,0,0,63,1\n");
  EXPECT_EQ(refusal([] { return parse("voxel 64 64 64\n1 2 3\n", {.links = "lift.csv"}); }),
            "no error");
  EXPECT_THAT(refusal([] { return parse("voxel 2048 2048 2048\n"); }),
              ::testing::HasSubstr("limits"));
}

TEST_F(ShortOfMemory, AVolumeWithNoMeaningIsRefusedBeforeItsNumbersAreKept) {
  std::string header = "{'descr': '|u1', 'fortran_order': False, 'shape': (64, 128, 128), }";
  header.resize(118, ' ');
  write("cube.npy", io::concat("\x93NUMPY", std::string{1, 0, 118, 0}, header,
                               std::string(std::size_t{1} << 20, '\0')));
  EXPECT_THAT(refusal([] { return load("cube.npy"); }, 500'000),
              ::testing::HasSubstr("its numbers could be"));
}

}  // namespace
}  // namespace wayfield::testing
