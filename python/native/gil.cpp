#include "gil.hpp"

#include <algorithm>
#include <limits>
#include <stdexcept>
#include <thread>
#include <utility>
#include <vector>

namespace wayfield::python {
namespace {

using namespace std::chrono_literals;

/// The turns that this thread holds or waits for. With any, Python code on it is a callback or a
/// signal handler, which must not wait: it could be waiting for itself.
thread_local int turns_here = 0;
/// Each turn's count and thread. It is never destroyed, since a daemon thread may outlive it.
auto& open_turns = *new std::vector<std::pair<int*, std::thread::id>>();

/// Python ends a daemon thread that wants the GIL after shutdown by unwinding it, which through a
/// destructor aborts the process. Such a thread sleeps until the process ends instead.
template <class Step>
void or_sleep_at_shutdown(const Step& step) noexcept {
  try {
    step();
  } catch (...) {
    for (;;) std::this_thread::sleep_for(1h);
  }
}

/// False if a signal's handler raised an exception first.
template <class Condition>
bool wait_until(const Condition& ready) {
  while (!ready()) {
    if (PyErr_CheckSignals() != 0) return false;
    const Released released;
    std::this_thread::sleep_for(100us);
  }
  return true;
}

}  // namespace

Released::~Released() {
  or_sleep_at_shutdown([&] { PyEval_RestoreThread(thread_); });
}

Turn::Turn(int& count) : count_(count) {
  open_turns.emplace_back(&count, std::this_thread::get_id());
  ++count;
  ++turns_here;
}

Turn::~Turn() {
  --turns_here;
  --count_;
  open_turns.erase(std::ranges::find(open_turns, std::pair(&count_, std::this_thread::get_id())));
}

void Turn::forget_other_threads() {
  const auto is_gone = [](const auto& turn) { return turn.second != std::this_thread::get_id(); };
  for (const auto& turn : open_turns) *turn.first -= int(is_gone(turn));
  std::erase_if(open_turns, is_gone);
}

Grid& SharedGrid::edit() {
  if (readers_ == 0) return grid_;
  if (turns_here != 0) {
    throw std::runtime_error("the grid cannot be edited from inside a search; edit it afterwards");
  }
  const Turn waiting(waiting_edits_);
  if (!wait_until([&] { return readers_ == 0; })) throw nb::python_error();
  return grid_;
}

SharedGrid& SharedGrid::after_edits() {
  // Edits go first, or searches that overlap would keep them waiting for ever.
  if (turns_here == 0 && !wait_until([&] { return waiting_edits_ == 0; })) throw nb::python_error();
  return *this;
}

double price_by(nb::handle rule, const Step& step) {
  double price = std::numeric_limits<double>::quiet_NaN();
  if (PyErr_Occurred() != nullptr) return price;
  or_sleep_at_shutdown([&] {
    PyObject* answer = PyObject_CallFunction(rule.ptr(), "iiiiddLddd", step.from.x, step.from.y,
                                             step.to.x, step.to.y, step.length, step.cost,
                                             step.link ? static_cast<long long>(*step.link) : -1LL,
                                             step.rise, step.way.x, step.way.y);
    if (answer != nullptr && PyFloat_Check(answer)) price = PyFloat_AsDouble(answer);
    Py_XDECREF(answer);
  });
  return price;
}

bool Call::carry_on(double share) {
  if (has_step_rule_ && PyErr_Occurred() != nullptr) return false;
  // Taking the GIL from a busy thread costs 5 ms.
  constexpr auto kInterval = 100ms;
  const auto now = std::chrono::steady_clock::now();
  if (!next_look_) next_look_ = progress_.is_none() ? now + kInterval : now;
  if (raised_ || now < *next_look_) return !raised_;

  or_sleep_at_shutdown([&] {
    const PyGILState_STATE state = PyGILState_Ensure();
    raised_ = PyErr_CheckSignals() != 0;
    if (!raised_ && !progress_.is_none()) {
      PyObject* answer = PyObject_CallFunction(progress_.ptr(), "d", share);
      raised_ = answer == nullptr;
      Py_XDECREF(answer);
    }
    PyGILState_Release(state);
  });
  next_look_ = std::chrono::steady_clock::now() + kInterval;
  return !raised_;
}

}  // namespace wayfield::python
