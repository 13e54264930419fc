#include "draw/scale.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "wayfield/cell.hpp"

namespace wayfield::draw {

double round_step(double least) {
  const double power = std::pow(10, std::floor(std::log10(least)));
  for (const double factor : {1, 2, 5}) {
    if (factor * power >= least) return factor * power;
  }
  return 10 * power;
}

double Scale::share_of(double value) const {
  if (high <= low) return 0;
  if (!logarithmic) return (value - low) / (high - low);
  return (std::log(std::max(value, low)) - std::log(low)) / (std::log(high) - std::log(low));
}

double Scale::step() const {
  constexpr double kMostParts = 16;
  const double least = (high - low) / kMostParts;
  // Next to its ends, a shorter step would be lost in rounding.
  if (!std::isnormal(least) || least < 1e-9 * std::abs(high)) return 0;
  return round_step(least);
}

std::vector<double> Scale::ticks() const {
  std::vector<double> values;
  if (logarithmic) {
    for (auto power = static_cast<int>(std::floor(std::log10(low))); power <= std::log10(high);
         ++power) {
      for (const double factor : {1, 3}) values.push_back(factor * std::pow(10, power));
    }
    std::erase_if(values, [&](double value) { return value < low || value > high; });
  } else if (const double apart = step(); apart > 0) {
    const double first = std::ceil(low / apart - 1e-6);
    for (int i = 0; first + i <= high / apart + 1e-6; ++i) values.push_back((first + i) * apart);
  }
  if (values.empty()) values.push_back(low);
  return values;
}

Scale linear_scale(std::string name, const Ramp& ramp, const std::vector<double>& values) {
  Scale scale{std::move(name), &ramp, kInfinity, -kInfinity};
  for (const double value : values) {
    if (value < scale.low) scale.low = value;
    if (value > scale.high) scale.high = value;
  }
  if (scale.low > scale.high) scale.low = scale.high = 0;
  return scale;
}

Scale fitted_scale(std::string name, const Ramp& ramp, const std::vector<double>& values) {
  constexpr double kWidestLinearRatio = 20;
  Scale scale = linear_scale(std::move(name), ramp, values);
  double least_positive = scale.high;
  for (const double value : values) {
    if (value > 0 && value < least_positive) least_positive = value;
  }
  // Noise near 0 must not take the ramp from the bulk of the numbers.
  const auto is_small = [&](double value) { return value < scale.high / kWidestLinearRatio; };
  const auto has_number = [](double value) { return !std::isnan(value); };
  scale.logarithmic = is_small(least_positive) && std::ranges::count_if(values, is_small) * 5 >
                                                      std::ranges::count_if(values, has_number);
  if (scale.logarithmic) scale.low = least_positive;
  return scale;
}

}  // namespace wayfield::draw
