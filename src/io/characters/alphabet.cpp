#include "io/characters/alphabet.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "base/cpu.hpp"
#include "io/large_vector.hpp"
#include "io/legend.hpp"
#include "io/number_legend.hpp"
#include "io/text/encoding.hpp"
#include "io/text/message.hpp"

namespace wayfield::io {
namespace {

constexpr std::uint16_t kUnknown = 0xffff;

/// The legend's entries come first, and the alphabet's meanings after them.
struct Classes {
  std::array<std::uint16_t, 256> of_byte{};
  std::vector<double> costs;

  void add(std::string_view bytes, double cost) {
    for (const unsigned char byte : bytes) of_byte[byte] = static_cast<std::uint16_t>(costs.size());
    costs.push_back(cost);
  }
};

/// Gives each digit the entry of the range that holds it.
void add_ranges(const Source& source, const Legend& legend, Classes& classes) {
  Legend numeric;
  std::vector<std::uint16_t> indexes;
  for (std::size_t i = 0; i < legend.size(); ++i) {
    if (!NumberRange<double>::parse(legend[i].key)) continue;
    numeric.push_back(legend[i]);
    indexes.push_back(static_cast<std::uint16_t>(i));
  }
  const NumberLegend<double> entries(source, numeric);
  for (int digit = 0; digit <= 9; ++digit) {
    if (const auto entry = entries.own_entry(digit)) classes.of_byte['0' + digit] = indexes[*entry];
  }
}

Classes classes_of(const Source& source, const CharacterRows& rows, const Alphabet& alphabet,
                   const LoadOptions& options) {
  const Legend& legend = options.legend;
  Classes classes{.costs = class_costs(legend)};
  const auto any = std::ranges::find(legend, kAnyKey, &LegendEntry::key);
  classes.of_byte.fill(any == legend.end() ? kUnknown : any - legend.begin());
  const bool star_is_open = any != legend.end() && any->cost < kInfinity;
  std::string places;
  for (const std::string& name : options.markers) {
    const auto byte = rows.byte_of(name);
    if (byte && !star_is_open) places += static_cast<char>(*byte);
  }
  classes.add(concat(alphabet.floor, alphabet.starts, alphabet.goals, places), 1);
  classes.add(alphabet.walls, kInfinity);
  if (alphabet.digits == Digits::walls) {
    std::erase(places, '1');
    classes.add(places, 1);
  }
  for (int digit = 0; alphabet.digits == Digits::costs && digit <= 9; ++digit) {
    const std::string key = concat(digit);
    if (any == legend.end() && std::ranges::count(legend, key, &LegendEntry::key) == 0) {
      classes.add(key, digit);
    }
  }
  bool has_ranges = false;
  for (std::size_t i = 0; i < legend.size(); ++i) {
    if (legend[i].key == kAnyKey) continue;
    if (is_one_character(character_of(legend[i]))) {
      if (const auto byte = rows.byte_of(character_of(legend[i]))) classes.of_byte[*byte] = i;
    } else if (alphabet.digits != Digits::none && NumberRange<double>::parse(legend[i].key)) {
      has_ranges = true;
    } else {
      source.fail(concat("has one character for each cell, but `legend` has the key ",
                         quote(legend[i].key)));
    }
  }
  if (has_ranges) add_ranges(source, legend, classes);
  for (const double mark : options.nodata) {
    const std::string digit = concat(mark);
    if (alphabet.digits != Digits::none && digit.size() == 1) classes.add(digit, kInfinity);
  }
  return classes;
}

/// Refuses unknown characters, and forgets the costs of the alphabet's classes that no cell has.
void check_characters(const Source& source, const CharacterRows& rows, const LoadOptions& options,
                      Classes& classes) {
  std::array<bool, 256> seen{};
  std::vector<bool> used(classes.costs.size());
  std::vector<std::string> unknown;
  Cell first;
  for (const Line& row : rows.rows()) {
    for (const unsigned char byte : row.text) {
      if (std::exchange(seen[byte], true)) continue;
      if (classes.of_byte[byte] != kUnknown) {
        used[classes.of_byte[byte]] = true;
        continue;
      }
      if (unknown.empty()) {
        first = {static_cast<std::int32_t>(row.text.find(byte)),
                 static_cast<std::int32_t>(&row - rows.rows().data())};
      }
      unknown.push_back(quote(rows.character_of(byte)));
    }
  }
  if (!unknown.empty()) {
    const Line& row = rows.rows()[first.y];
    if (options.costs.empty()) {
      source.fail(row.number, first, unlisted(unknown, rows.character_of(row.text[first.x])));
    }
    source.fail(row.number, first,
                concat("nothing gives a meaning to ", list(unknown), ", since with `costs` ",
                       "the legend is the cost layer's. Use the format's own characters here, and "
                       "put walls in that layer"));
  }
  for (std::size_t i = options.legend.size(); i < used.size(); ++i) {
    if (!used[i]) classes.costs[i] = 1;
  }
}

/// Looks up every cell, and returns all the bits that any of them has. Inlined, its lookups get
/// packed into vectors one by one, which takes twice as long.
template <class T>
[[gnu::noinline]] T translate(const CharacterRows& rows, const std::array<T, 256>& table,
                              std::vector<T>& layer) {
  layer = large_vector<T>(rows.rows().size() * rows.rows()[0].text.size());
  T bits = 0;
  for (const Line& row : rows.rows()) {
    T* cell = extend(layer, row.text.size());
#pragma GCC unroll 8
    for (const unsigned char byte : row.text) bits |= * cell++ = table[byte];
  }
  return bits;
}

/// The layer is left out where no cell has a direction, so that the grid stays plain.
void read_one_way(const CharacterRows& rows, const Classes& classes, const Legend& legend,
                  Reading& reading) {
  std::size_t cell = 0;
  for (const Line& row : rows.rows()) {
    for (const unsigned char byte : row.text) {
      if (const OneWay way = one_way_of(legend, classes.of_byte[byte]); way != OneWay::none) {
        reading.layers.one_way.resize(reading.cells());
        reading.layers.one_way[cell] = way;
      }
      ++cell;
    }
  }
}

}  // namespace

Alphabet maze_alphabet(const CharacterRows& rows, const LoadOptions& options) {
  constexpr std::array<std::string_view, 6> kPairs = {"AB", "ST", "SF", "se", "sg", "st"};
  const auto names = [&](std::string_view key) {
    return std::ranges::count(options.legend, key, &LegendEntry::key) > 0;
  };
  if (!options.floors.empty()) return kMazeAlphabet;  // Another floor may have the E or the G.
  if (names(kAnyKey) || rows.has('E') || rows.has('G')) return kMazeAlphabet;
  for (const std::string_view pair : kPairs) {
    const std::string_view start = pair.substr(0, 1);
    const std::string_view goal = pair.substr(1);
    if (names(start) || names(goal) || !rows.has(goal[0])) continue;
    if (rows.find(start).size() == 1 && rows.find(goal).size() == 1 &&
        (start == "S" || !rows.has('S'))) {
      return {.walls = kMazeAlphabet.walls,
              .floor = kMazeAlphabet.floor,
              .starts = start,
              .goals = goal};
    }
  }
  return kMazeAlphabet;
}

std::optional<char> wall_of(const Alphabet& alphabet, const Legend& legend) {
  const auto entry = std::ranges::find(legend, alphabet.walls.substr(0, 1), &LegendEntry::key);
  if (entry != legend.end() && entry->cost < kInfinity) return std::nullopt;
  return alphabet.walls[0];
}

void read_cells(const Source& source, const CharacterRows& rows, const Alphabet& alphabet,
                const LoadOptions& options, Reading& reading) {
  constexpr std::uint8_t kUnknownBit = 2;
  Classes classes = classes_of(source, rows, alphabet, options);
  if (!only_walls(classes.costs)) check_characters(source, rows, options, classes);
  const bool plain = only_walls(classes.costs);

  std::array<std::uint8_t, 256> walls{};
  std::ranges::transform(classes.of_byte, walls.begin(), [&](std::uint16_t found) -> std::uint8_t {
    if (found == kUnknown) return kUnknownBit;
    return classes.costs[found] == kInfinity;
  });
  const std::uint8_t bits = translate(rows, walls, reading.layers.walls);
  if ((bits & kUnknownBit) != 0) check_characters(source, rows, options, classes);
  if (bits == 0) reading.layers.walls = std::vector<std::uint8_t>();
  if (has_one_way(options.legend)) read_one_way(rows, classes, options.legend, reading);
  if (plain) return;
  translate(rows, classes.of_byte, reading.layers.classes);
  reading.rules.class_costs = with_walls_open(std::move(classes.costs));
}

void read_markers(const CharacterRows& rows, const Alphabet& alphabet, const LoadOptions& options,
                  Reading& reading) {
  // A character that the legend names is terrain: G may be grass.
  const auto unnamed = [&](std::string_view bytes) {
    std::string kept(bytes);
    for (const LegendEntry& entry : options.legend) {
      if (entry.key.size() == 1) std::erase(kept, entry.key[0]);
    }
    return kept;
  };
  reading.starts = rows.find(unnamed(alphabet.starts));
  reading.goals = rows.find(unnamed(alphabet.goals));
  for (const std::string& name : options.markers) {
    const auto byte = rows.byte_of(name);
    std::vector<Cell> cells = rows.find(byte ? std::string(1, static_cast<char>(*byte)) : "");
    if (!cells.empty()) reading.markers.push_back({name, std::move(cells)});
  }
}

void read_walled(const Source& source, const CharacterRows& rows, const Alphabet& alphabet,
                 const LoadOptions& options, Reading& reading) {
  if (options.as == Meaning::heights) {
    source.fail("holds walls and floor, so `as` cannot make it heights");
  }
  read_cells(source, rows, alphabet, options, reading);
  read_markers(rows, alphabet, options, reading);
}

std::size_t read_ranks(const CharacterRows& rows, char first, unsigned char count,
                       std::vector<float>& ranks) {
  ranks = large_vector<float>(rows.rows().size() * rows.rows()[0].text.size());
  return detail::with_isa(detail::chosen_isa(), [&ranks, &rows, first, count] {
    std::size_t others = 0;
    for (const Line& row : rows.rows()) {
      float* cell = extend(ranks, row.text.size());
      unsigned others_in_row = 0;
      for (const char character : row.text) {
        const auto rank = static_cast<unsigned char>(character - first);
        others_in_row += rank >= count ? 1 : 0;
        *cell++ = rank;
      }
      others += others_in_row;
    }
    return others;
  });
}

}  // namespace wayfield::io
