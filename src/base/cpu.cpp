#include "base/cpu.hpp"

#include <algorithm>
#include <cstdlib>
#include <string_view>

namespace wayfield::detail {
namespace {

Isa widest_isa() {
#ifdef WAYFIELD_X86
  if (WAYFIELD_CPU_HAS("avx2") && WAYFIELD_CPU_HAS("bmi") && WAYFIELD_CPU_HAS("bmi2")) {
    const bool avx512 = WAYFIELD_CPU_HAS("avx512f") && WAYFIELD_CPU_HAS("avx512bw") &&
                        WAYFIELD_CPU_HAS("avx512dq") && WAYFIELD_CPU_HAS("avx512vl");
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
