#include <gmock/gmock.h>

#include <array>

#include "draw/pixels.hpp"
#include "support/scratch.hpp"
#include "wayfield/io.hpp"
#include "wayfield/pictures.hpp"
#include "wayfield/wayfield.hpp"

namespace wayfield::testing {
namespace {

using namespace draw;
using ::testing::HasSubstr;
using ::testing::ThrowsMessage;

class LibraryPictures : public InScratchFolder {
 protected:
  const Map map_ = parse("S.#.E\n..#..\n.....\n");
  const Route route_ = Pathfinder(map_).route({0, 0}, {4, 0});
};

TEST_F(LibraryPictures, ABarePictureIsTheMapAlone) {
  const Picture picture = picture_of(map_, {}, {.size = 50, .bare = true});
  EXPECT_EQ(picture.width, 50);
  EXPECT_EQ(picture.height, 30);
  EXPECT_EQ(picture.top_left, (Point{-0.5, -0.5}));
  EXPECT_EQ(picture.bottom_right, (Point{4.5, 2.5}));
  EXPECT_EQ(count_in(picture, kWall, picture.top_left, picture.bottom_right), 200);
}

TEST_F(LibraryPictures, TheCornersPlaceCellsOnAWholePage) {
  const Picture picture = picture_of(map_, {.route = &route_});
  EXPECT_TRUE(alike(colour_at(picture, {2, 1}), kWall));
  EXPECT_TRUE(alike(colour_at(picture, {2, 2}), kRoute));
  EXPECT_TRUE(alike(colour_at(picture, {4, 0}), kGoal));
}

TEST_F(LibraryPictures, AFileHoldsThePixels) {
  const Picture picture = picture_of(map_, {.route = &route_});
  picture.save("route.png");
  const Pixels read("route.png", {5, 3});
  ASSERT_EQ(read.whole(), Rect(0, 0, picture.width, picture.height));
  EXPECT_TRUE(alike(read.at(2.5, 2.5), kRoute));
}

TEST_F(LibraryPictures, ARouteLiesOverAFieldAndFieldsShareTheirScale) {
  Pathfinder finder(map_);
  const Field whole = finder.field_to({.places = {{4, 0}}});
  const Field near = finder.field_to({.places = {{4, 0}}, .max_cost = 2});
  const std::array overlays = {Overlay{.route = &route_, .field = &near}, Overlay{.field = &whole}};
  const Picture picture = side_by_side(map_, overlays);
  EXPECT_TRUE(alike(colour_at(picture, {2, 2}), kRoute));
  EXPECT_TRUE(alike(colour_at(picture, {4.3, 2.3}), field_ramp().at(2 / whole.max_cost())));
  EXPECT_TRUE(alike(colour_at(picture, {0.3, 2.3}), kFloor));
}

TEST_F(LibraryPictures, AnswersWithNothingInThemAreDrawn) {
  const Route no_route;
  const Field no_field;
  for (const Overlay& overlay : {Overlay{.route = &no_route}, Overlay{.field = &no_field}}) {
    EXPECT_TRUE(alike(colour_at(picture_of(map_, overlay), {0, 0}), kFloor));
    EXPECT_THAT(sketch_of(map_, overlay), HasSubstr("#"));
  }
  EXPECT_TRUE(lines_of(map_, no_route).empty());
}

TEST_F(LibraryPictures, RefusesWhatItCannotDraw) {
  const Map small = parse("SE\n");
  const Field field = Pathfinder(map_).field_to({.places = {{4, 0}}});
  const auto says = [](const char* text) { return ThrowsMessage<Error>(HasSubstr(text)); };
  EXPECT_THAT([&] { (void)picture_of(small, {.route = &route_}); }, says("the route at"));
  EXPECT_THAT([&] { (void)lines_of(small, route_); }, says("outside this map of 2 x 1"));
  EXPECT_THAT([&] { (void)sketch_of(small, {.field = &field}); }, says("the field at 4,2"));
  EXPECT_THAT([&] { (void)picture_of(small, {.goals = map_.goals}); }, says("a goal at 4,0"));
  EXPECT_THAT([&] { (void)picture_of(small, {}, {.size = 0}); }, says("from 16 to 4096"));
  EXPECT_THAT([&] { (void)sketch_of(small, {}, {.columns = 0}); }, says("at least 1 column"));
  EXPECT_THAT([&] { (void)side_by_side(small, {}); }, says("at least one overlay"));
  EXPECT_THAT([] { (void)Picture({.width = 2, .height = 2}).png(); }, says("cannot have 0 bytes"));
  EXPECT_THAT([&] { picture_of(small).save("nowhere/a.png"); }, says("nowhere/a.png"));
}

}  // namespace
}  // namespace wayfield::testing
