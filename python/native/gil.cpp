#include "gil.hpp"

#include <algorithm>
#include <limits>
#include <stdexcept>
#include <string>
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

int& Shared::readers() {
  // Edits go first, or searches that overlap would keep them waiting for ever.
  if (turns_here == 0 && !wait_until([&] { return waiting_edits_ == 0; })) throw nb::python_error();
  return readers_;
}

void Shared::wait_for_readers(const char* noun) {
  if (readers_ == 0) return;
  if (turns_here != 0) {
    throw std::runtime_error(std::string("the ") + noun +
                             " cannot be edited from inside a search; edit it afterwards");
  }
  const Turn waiting(waiting_edits_);
  if (!wait_until([&] { return readers_ == 0; })) throw nb::python_error();
}

Reservations& SharedReservations::edit() {
  wait_for_readers("table of reservations");
  ++revision_;
  return table_;
}

Grid& SharedGrid::edit() {
  wait_for_readers("grid");
  return grid_;
}

SharedGrid::Reading::Reading(SharedGrid& grid, Tables tables) : tables_(std::move(tables)) {
  // A thread that holds a turn waits for nothing, so the tables' edits must pass first.
  for (const auto& table : tables_) table->readers();
  turn_.emplace(grid.readers());
  for (const auto& table : tables_) table_turns_.emplace_front(table->readers());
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

void Call::call_python(const std::function<PyObject*()>& call) {
  if (raised_) return;
  or_sleep_at_shutdown([&] {
    const PyGILState_STATE state = PyGILState_Ensure();
    PyObject* answer = call();
    raised_ = answer == nullptr;
    Py_XDECREF(answer);
    PyGILState_Release(state);
  });
}

bool Call::carry_on(double share) {
  if (has_step_rule_ && PyErr_Occurred() != nullptr) return false;
  // Taking the GIL from a busy thread costs 5 ms.
  constexpr auto kInterval = 100ms;
  const auto now = std::chrono::steady_clock::now();
  if (!next_look_) next_look_ = progress_.is_none() ? now + kInterval : now;
  if (raised_ || now < *next_look_) return !raised_;

  call_python([&]() -> PyObject* {
    if (PyErr_CheckSignals() != 0) return nullptr;
    return progress_.is_none() ? Py_NewRef(Py_None)
                               : PyObject_CallFunction(progress_.ptr(), "d", share);
  });
  next_look_ = std::chrono::steady_clock::now() + kInterval;
  return !raised_;
}

}  // namespace wayfield::python
