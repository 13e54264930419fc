#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "grid/bit_plane.hpp"

namespace wayfield::detail::space {

/// Numbers short runs of words from 1, in the order in which they first come, and keeps each once.
class Dictionary {
 public:
  [[nodiscard]] std::uint32_t number_of(std::span<const Word> words);
  [[nodiscard]] std::span<const Word> operator[](std::uint32_t number) const {
    return {entries_[number - 1].words, entries_[number - 1].size};
  }
  [[nodiscard]] std::size_t size() const { return entries_.size(); }

 private:
  struct Entry {
    const Word* words;
    std::uint32_t size;
    std::uint32_t hash;
  };

  void grow();

  std::vector<std::vector<Word>> pages_;  ///< None grows past its capacity, so words stay put.
  std::vector<Entry> entries_;
  std::vector<std::uint32_t> table_;  ///< Numbers, by open addressing.
};

}  // namespace wayfield::detail::space
