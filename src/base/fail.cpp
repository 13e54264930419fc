#include "base/fail.hpp"

#include <array>
#include <cstdio>
#include <cstdlib>

#include "wayfield/error.hpp"

namespace wayfield::detail {

void fail([[maybe_unused]] const std::string& message) {
#ifdef __cpp_exceptions
  throw Error(message);
#else
  std::abort();
#endif
}

void fail_for_memory() {
#ifdef __cpp_exceptions
  throw std::bad_alloc();
#else
  std::abort();
#endif
}

std::string text(double number) {
  std::array<char, 32> digits{};
  const int length = std::snprintf(digits.data(), digits.size(), "%.12g", number);
  return {digits.data(), static_cast<std::size_t>(length)};
}

}  // namespace wayfield::detail
