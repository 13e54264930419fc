#include <gmock/gmock.h>

#include <cmath>

#include "draw/scale.hpp"
#include "draw/text.hpp"
#include "draw/view.hpp"
#include "io/text/number.hpp"
#include "lattice/shape.hpp"

namespace wayfield::draw {
namespace {

using ::testing::ElementsAre;

/// CIE L*, from 0 to 100: another measure than the one that the ramps are made with.
double lightness(Colour colour) {
  const auto light = [](double part) { return std::pow((part / 255 + 0.055) / 1.055, 2.4); };
  const double luminance =
      0.2126 * light(colour.red) + 0.7152 * light(colour.green) + 0.0722 * light(colour.blue);
  return 116 * std::cbrt(luminance) - 16;
}

TEST(Ramps, ChangeEvenlyInLightnessAlone) {
  for (const Ramp* ramp : {&cost_ramp(), &height_ramp(), &field_ramp(), &order_ramp()}) {
    const double step = (lightness(ramp->at(1)) - lightness(ramp->at(0))) / 8;
    EXPECT_GT(std::abs(step), 3);
    for (int i = 0; i < 8; ++i) {
      const double change = lightness(ramp->at((i + 1) / 8.0)) - lightness(ramp->at(i / 8.0));
      EXPECT_NEAR(change / step, 1, 0.3) << i;
    }
  }
}

TEST(Scales, HaveRoundTicks) {
  EXPECT_THAT(linear_scale("", cost_ramp(), {-7, NAN, 26}).ticks(),
              ElementsAre(-5, 0, 5, 10, 15, 20, 25));
  EXPECT_THAT(fitted_scale("", cost_ramp(), {0, 1, 2, 200}).ticks(),
              ElementsAre(1, 3, 10, 30, 100));
  EXPECT_THAT(linear_scale("", cost_ramp(), {4, 4}).ticks(), ElementsAre(4));
  EXPECT_EQ(io::rounded_text(0.1 * 3, 6), "0.3");
  EXPECT_EQ(io::rounded_text(1234.4, 3), "1234");
}

TEST(Views, GiveEachCellAPixelThatShowsIt) {
  for (const Cell size : {Cell{1, 1}, {8, 5}, {701, 33}, {4097, 50}, {3, 5003}}) {
    for (const double tall : {1.0, 1.3, 0.4}) {
      const View view(Grid({.width = size.x, .height = size.y, .cell_sizes = {{1, tall}}}), {},
                      {1200, 1200});
      EXPECT_LE(std::max(view.width(), view.height()), 1800);
      for (int i = 0; i < std::max(size.x, size.y); ++i) {
        const Cell cell{std::min(i, size.x - 1), std::min(i, size.y - 1)};
        const Rect box = view.pixels_of(cell);
        const Cell last{box.x + box.width - 1, box.y + box.height - 1};
        ASSERT_TRUE(Rect(0, 0, view.width(), view.height()).contains(last));
        ASSERT_TRUE(view.cells_of(box.x, box.y).contains(cell)) << size.x << " " << i;
        ASSERT_TRUE(view.cells_of(last.x, last.y).contains(cell)) << size.x << " " << i;
      }
    }
  }
}

TEST(Letters, AreDrawnWithinTheirWidth) {
  const Lettering lettering{.height = 28, .colour = kInk};
  for (char c = '!'; c <= '~'; ++c) {
    EXPECT_TRUE(can_write({&c, 1})) << c;
    Canvas canvas(60, 60, kPaper);
    lettering.write(canvas, {10, 40}, {&c, 1});
    Rect inked;
    for (int i = 0; i < 60 * 60; ++i) {
      if (brightness(canvas.at(i % 60, i / 60)) < 0.5)
        inked = detail::including(inked, {i % 60, i / 60});
    }
    EXPECT_NEAR(inked.x, 10, 1) << c;
    EXPECT_NEAR(inked.width, lettering.width_of({&c, 1}), 3) << c;
  }
}

}  // namespace
}  // namespace wayfield::draw
