#include "base/fork_gate.hpp"

#include <atomic>
#include <thread>

#include "base/parts.hpp"
#include "wayfield/fork.hpp"

namespace wayfield::detail {
namespace {

// The standard locks will not do: a child may not unlock what its parent's thread locked.
constexpr int kGateHeld = -1;
std::atomic<int> threads_inside_gate = 0;
thread_local int depth_inside_gate = 0;

}  // namespace

Unforked::Unforked() {
  if (!linked(kThreadsPart) || depth_inside_gate++ != 0) return;
  for (int inside = 0; !threads_inside_gate.compare_exchange_weak(inside, inside + 1);) {
    if (inside != kGateHeld) continue;
    inside = 0;
    std::this_thread::yield();
  }
}

Unforked::~Unforked() {
  if (linked(kThreadsPart) && --depth_inside_gate == 0) --threads_inside_gate;
}

}  // namespace wayfield::detail

void wayfield::before_fork() {
  using detail::kGateHeld, detail::threads_inside_gate;
  for (int inside = 0; !threads_inside_gate.compare_exchange_weak(inside, kGateHeld); inside = 0) {
    std::this_thread::yield();
  }
}

void wayfield::after_fork() { detail::threads_inside_gate = 0; }
