#pragma once

#include <cstddef>
#include <vector>

#include "base/compiler.hpp"

namespace wayfield::detail {

/// A stack that keeps its memory. Unlike a vector it never takes the address of what it is given,
/// so that a hot loop can hold that in registers.
template <class T>
class Pile {
 public:
  [[nodiscard]] std::size_t size() const { return size_; }
  [[nodiscard]] bool empty() const { return size_ == 0; }
  [[nodiscard]] T& operator[](std::size_t index) { return items_[index]; }
  [[nodiscard]] const T& operator[](std::size_t index) const { return items_[index]; }

  void clear() { size_ = 0; }
  /// It takes no branch on whether the item is `wanted`.
  void push(T item, bool wanted = true) {
    if (size_ == room_) [[unlikely]] {
      grow();
    }
    items_[size_] = item;
    size_ += wanted ? 1 : 0;
  }
  [[nodiscard]] T pop() { return items_[--size_]; }

 private:
  WAYFIELD_NOINLINE void grow() {
    items_.resize(2 * room_ + 64);
    room_ = items_.size();
  }

  std::vector<T> items_;
  std::size_t size_ = 0;
  std::size_t room_ = 0;
};

}  // namespace wayfield::detail
