#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include "io/characters/rows.hpp"
#include "io/reading.hpp"

namespace wayfield::io {

/// What a format takes digits for, if it takes them for numbers.
enum class Digits : std::uint8_t { none, costs, walls };

/// What a format's own characters mean. Starts and goals are floor too.
struct Alphabet {
  std::string_view walls{};
  std::string_view floor{};
  std::string_view starts{};
  std::string_view goals{};
  Digits digits = Digits::none;
};

inline constexpr Alphabet kMazeAlphabet{.walls = "#", .floor = ". ", .starts = "S", .goals = "EG"};

/// Courses and contests mark the ends in other ways too. Such a pair counts where each letter is
/// on one cell, no other cell is a start or a goal, and the legend gives neither a meaning.
[[nodiscard]] Alphabet maze_alphabet(const CharacterRows& rows, const LoadOptions& options);

/// The first of an alphabet's walls, unless the legend gives it another meaning.
[[nodiscard]] std::optional<char> wall_of(const Alphabet& alphabet, const Legend& legend);

/// Fills the walls, or the classes and their costs, from the alphabet and then the legend.
/// Refuses characters that neither names.
void read_cells(const Source& source, const CharacterRows& rows, const Alphabet& alphabet,
                const LoadOptions& options, Reading& reading);

/// Fills the starts, the goals, and the markers that the options ask for.
void read_markers(const CharacterRows& rows, const Alphabet& alphabet, const LoadOptions& options,
                  Reading& reading);

/// Both of these, for a format of walls and floor.
void read_walled(const Source& source, const CharacterRows& rows, const Alphabet& alphabet,
                 const LoadOptions& options, Reading& reading);

/// Fills `ranks` with each cell's distance in ASCII from `first`, and returns how many of the
/// cells are not among the `count` characters from there.
std::size_t read_ranks(const CharacterRows& rows, char first, unsigned char count,
                       std::vector<float>& ranks);

}  // namespace wayfield::io
