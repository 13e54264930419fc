#include "io/characters/census.hpp"

#include <algorithm>
#include <array>

namespace wayfield::io {
namespace {

constexpr std::array<Commonest, 256> kKinds = [] {
  std::array<Commonest, 256> kinds{};
  for (int c = 'a'; c <= 'z'; ++c) kinds[c] = Commonest::letters;
  for (int c = '0'; c <= '9'; ++c) kinds[c] = Commonest::digits;
  kinds['%'] = Commonest::percent_signs;
  kinds['#'] = kinds['.'] = Commonest::hashes_and_dots;
  return kinds;
}();

}  // namespace

Commonest commonest_characters(Source& source, const Legend& legend) {
  constexpr int kEnough = 48;
  std::array<Commonest, 256> kinds = kKinds;
  for (const LegendEntry& entry : legend) {
    if (entry.key.size() == 1) kinds[static_cast<unsigned char>(entry.key[0])] = Commonest::nothing;
  }
  std::array<int, 5> counts{};
  int evidence = 0;
  for (const unsigned char byte : source.text()) {
    if (kinds[byte] == Commonest::nothing) continue;
    ++counts[static_cast<int>(kinds[byte])];
    if (++evidence == kEnough) break;
  }
  if (evidence == 0) return Commonest::nothing;
  // Of equals, the last kind wins: a stray letter in a maze is likelier than the reverse.
  const auto most = std::max_element(counts.rbegin(), counts.rend());
  const auto kind = static_cast<Commonest>(counts.rend() - most - 1);
  // A board's food is dots too, and there may be more of it than walls.
  const bool board = kind == Commonest::hashes_and_dots &&
                     counts[static_cast<int>(Commonest::percent_signs)] > 0 &&
                     source.text().find('#') == std::string_view::npos;
  return board ? Commonest::percent_signs : kind;
}

}  // namespace wayfield::io
