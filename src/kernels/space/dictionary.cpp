#include "kernels/space/dictionary.hpp"

#include <algorithm>
#include <bit>

namespace wayfield::detail::space {

std::uint32_t Dictionary::number_of(std::span<const Word> words) {
  if (2 * entries_.size() >= table_.size()) grow();
  Word mixed = 0;
  for (const Word word : words) mixed = (std::rotl(mixed, 29) ^ word) * 0x9E3779B97F4A7C15;
  const auto hash = std::uint32_t((mixed ^ mixed >> 32) * 0x9E3779B97F4A7C15 >> 32);

  std::size_t at = hash & (table_.size() - 1);
  for (; table_[at] != 0; at = (at + 1) & (table_.size() - 1)) {
    const std::uint32_t number = table_[at];
    if (entries_[number - 1].hash == hash && std::ranges::equal((*this)[number], words)) {
      return number;
    }
  }
  constexpr std::size_t kPageWords = 1 << 15;
  if (pages_.empty() || pages_.back().size() + words.size() > kPageWords) {
    pages_.emplace_back().reserve(kPageWords);
  }
  std::vector<Word>& page = pages_.back();
  const auto first = page.insert(page.end(), words.begin(), words.end());
  entries_.push_back({std::to_address(first), std::uint32_t(words.size()), hash});
  return table_[at] = std::uint32_t(entries_.size());
}

void Dictionary::grow() {
  table_.assign(std::max<std::size_t>(2 * table_.size(), 256), 0);
  for (std::size_t i = 0; i < entries_.size(); ++i) {
    std::size_t at = entries_[i].hash & (table_.size() - 1);
    while (table_[at] != 0) at = (at + 1) & (table_.size() - 1);
    table_[at] = std::uint32_t(i + 1);
  }
}

}  // namespace wayfield::detail::space
