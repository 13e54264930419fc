#pragma once

#include <algorithm>
#include <cassert>
#include <cstddef>
#include <cstdint>
#include <type_traits>
#include <utility>

namespace wayfield::detail {

/// Huge pages make a large array quicker, but one touch takes 2 MB. A search through a vast volume
/// touches a little of every floor that it passes, and so needs small ones.
enum class Pages : std::uint8_t { huge, small };

[[nodiscard]] void* allocate_zeroed(std::uint64_t wanted_bytes, Pages pages = Pages::huge);
void release(void* memory, std::size_t bytes);

/// An array of zeros that takes real memory only where it is touched, so that a short search on a
/// vast map pays for neither clearing nor holding the rest.
template <class T>
class Buffer {
  static_assert(std::is_trivially_copyable_v<T>);

 public:
  Buffer() = default;
  /// The size is wide, so that too much for a 32-bit target runs out of memory and does not wrap.
  explicit Buffer(std::uint64_t size, Pages pages = Pages::huge)
      : data_(static_cast<T*>(allocate_zeroed(size * sizeof(T), pages))),
        size_(std::size_t(size)) {}
  Buffer(const Buffer& other) : Buffer(other.size_) { std::copy_n(other.data_, size_, data_); }
  Buffer(Buffer&& other) noexcept
      : data_(std::exchange(other.data_, nullptr)), size_(std::exchange(other.size_, 0)) {}
  Buffer& operator=(Buffer other) noexcept {
    std::swap(data_, other.data_);
    std::swap(size_, other.size_);
    return *this;
  }
  ~Buffer() { release(data_, size_ * sizeof(T)); }

  [[nodiscard]] std::size_t size() const { return size_; }
  [[nodiscard]] bool empty() const { return size_ == 0; }
  [[nodiscard]] T* data() { return data_; }
  [[nodiscard]] const T* data() const { return data_; }
  T& operator[](std::size_t index) { return assert(index < size_), data_[index]; }
  const T& operator[](std::size_t index) const { return assert(index < size_), data_[index]; }

 private:
  T* data_ = nullptr;
  std::size_t size_ = 0;
};

}  // namespace wayfield::detail
