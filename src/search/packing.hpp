#pragma once

// Arrays of plain values as bytes, for storing what a field at any angle keeps.

#include <cstdint>
#include <cstring>
#include <span>
#include <vector>

namespace wayfield::detail {

/// Appends an array's length, and then its values.
void pack(const auto& array, std::vector<std::uint8_t>& bytes) {
  const auto append = [&](const auto* values, std::size_t count) {
    const std::size_t size = count * sizeof(*values);
    const std::size_t known = bytes.size();
    bytes.resize(known + size);
    if (size != 0) std::memcpy(&bytes[known], values, size);
  };
  const std::uint64_t count = array.size();
  append(&count, 1);
  append(array.data(), array.size());
}

/// Takes an array from the front of the bytes. False if they are too few.
template <class Array>
[[nodiscard]] bool unpack(std::span<const std::uint8_t>& bytes, Array& array) {
  std::uint64_t count = 0;
  if (bytes.size() < sizeof(count)) return false;
  std::memcpy(&count, bytes.data(), sizeof(count));
  bytes = bytes.subspan(sizeof(count));
  if (count > bytes.size() / sizeof(*array.data())) return false;
  array = count == 0 ? Array() : Array(std::size_t(count));
  const std::size_t size = array.size() * sizeof(*array.data());
  if (size != 0) std::memcpy(static_cast<void*>(array.data()), bytes.data(), size);
  bytes = bytes.subspan(size);
  return true;
}

}  // namespace wayfield::detail
