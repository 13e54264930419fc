#include "output/in_order.hpp"

#include "terminal/console.hpp"

namespace wayfield::cli {

void InOrder::put(std::size_t number, std::string_view text) noexcept {
  try {
    const std::lock_guard lock(mutex_);
    if (error_) return;
    if (number != next_) {
      early_.emplace(number, text);
      return;
    }
    print(text);
    for (++next_; !early_.empty() && early_.begin()->first == next_; ++next_) {
      print(early_.begin()->second);
      early_.erase(early_.begin());
    }
  } catch (...) {
    fail(std::current_exception());
  }
}

void InOrder::fail(std::exception_ptr error) noexcept {
  const std::lock_guard lock(mutex_);
  if (!error_) error_ = std::move(error);
}

void InOrder::rethrow() const {
  if (error_) std::rethrow_exception(error_);
}

}  // namespace wayfield::cli
