#include "grid/cpu.hpp"

#include <algorithm>
#include <cstdlib>
#include <string_view>

namespace wayfield::detail {
namespace {

Isa widest_isa() {
#ifdef WAYFIELD_X86
  __builtin_cpu_init();  // A static initialiser may get here before the runtime has done so.
  if (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi") &&
      __builtin_cpu_supports("bmi2")) {
    const bool avx512 = __builtin_cpu_supports("avx512f") && __builtin_cpu_supports("avx512bw") &&
                        __builtin_cpu_supports("avx512dq") && __builtin_cpu_supports("avx512vl");
    return avx512 ? Isa::avx512 : Isa::avx2;
  }
#endif
  return Isa::portable;
}

}  // namespace

Isa chosen_isa() {
  const char* variable = std::getenv("WAYFIELD_ISA");
  const std::string_view wanted = variable == nullptr ? "" : variable;
  if (wanted == "portable") return Isa::portable;
  return std::min(widest_isa(), wanted == "avx2" ? Isa::avx2 : Isa::avx512);
}

}  // namespace wayfield::detail
