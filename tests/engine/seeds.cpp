// How many seeds a test tries, and which.

#include <gtest/gtest.h>

#include <cmath>
#include <cstdlib>
#include <string>

#include "engine/random_world.hpp"

namespace wayfield::test {
namespace {

double variable(const char* name) {
  const char* value = std::getenv(name);
  return value == nullptr ? 1 : std::stod(value);
}

}  // namespace

double work_share() { return variable("WAYFIELD_SOAK"); }

void for_each_seed(int count, const std::function<void(Random&)>& check) {
  const auto first = std::uint64_t(variable("WAYFIELD_SEED"));
  const std::uint64_t end = first + std::uint64_t(std::ceil(count * work_share()));
  for (std::uint64_t seed = first; seed < end && !testing::Test::HasFailure(); ++seed) {
    SCOPED_TRACE("WAYFIELD_SEED=" + std::to_string(seed));
    Random random(seed);
    check(random);
  }
}

}  // namespace wayfield::test
