#pragma once

#include <cstdint>

#include "base/compiler.hpp"

// One binary runs on any processor: a hot loop is written once, as a lambda, and `with_isa`
// compiles it for each instruction set and runs the widest that the processor has.

namespace wayfield::detail {

enum class Isa : std::uint8_t { portable, avx2, avx512 };

/// The widest that this processor runs, or a narrower one named by the variable WAYFIELD_ISA.
[[nodiscard]] Isa chosen_isa();

template <class Kernel>
WAYFIELD_FLATTEN auto run_portable(const Kernel& kernel) {
  return kernel();
}

#ifdef WAYFIELD_X86
template <class Kernel>
WAYFIELD_TARGET("avx2,bmi,bmi2,lzcnt,popcnt")
WAYFIELD_FLATTEN auto run_avx2(const Kernel& kernel) {
  return kernel();
}

template <class Kernel>
WAYFIELD_TARGET("avx2,bmi,bmi2,lzcnt,popcnt,avx512f,avx512bw,avx512dq,avx512vl")
WAYFIELD_FLATTEN auto run_avx512(const Kernel& kernel) {
  return kernel();
}
#endif

/// `kWidest` is the widest set that pays for this kernel; each one is another copy of its code.
template <Isa kWidest = Isa::avx2, class Kernel>
auto with_isa([[maybe_unused]] Isa isa, const Kernel& kernel) {
#ifdef WAYFIELD_X86
  if constexpr (kWidest == Isa::avx512) {
    if (isa == Isa::avx512) return run_avx512(kernel);
  }
  if (isa != Isa::portable) return run_avx2(kernel);
#endif
  return run_portable(kernel);
}

}  // namespace wayfield::detail
