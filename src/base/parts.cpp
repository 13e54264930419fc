#include "base/parts.hpp"

#include "base/fail.hpp"

namespace wayfield::detail {

std::string left_out(const char* what) {
  return std::string("the small build of wayfield leaves out ") + what +
         "; import from \"wayfield/full\" instead";
}

void fail_as_left_out(const char* what) { fail(left_out(what)); }

}  // namespace wayfield::detail
