#include "io/tables/labels.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <span>
#include <string>
#include <string_view>

#include "io/text/encoding.hpp"
#include "io/text/message.hpp"

namespace wayfield::io {
namespace {

/// The first row or the first column of a sheet, perhaps without the corner.
struct SheetEdge {
  const Sheet& sheet;
  bool is_row;
  std::size_t skipped = 0;

  [[nodiscard]] std::size_t size() const { return (is_row ? sheet.width : sheet.height) - skipped; }
  [[nodiscard]] std::size_t index(std::size_t i) const {
    return is_row ? sheet.index(skipped + i, 0) : sheet.index(0, skipped + i);
  }
  [[nodiscard]] double at(std::size_t i) const { return sheet.numbers[index(i)]; }

  /// Whether it is at least so many integers that count from 0 or from 1.
  [[nodiscard]] bool counts(std::size_t least) const {
    if (size() < least || (at(0) != 0 && at(0) != 1)) return false;
    for (std::size_t i = 0; i < size(); ++i) {
      if (at(i) != at(0) + static_cast<double>(i)) return false;
      if (sheet.spellings[index(i)] != Spelling::integer) return false;
    }
    return true;
  }

  [[nodiscard]] bool only_rises_or_falls() const {
    for (std::size_t i = 1; i < size(); ++i) {
      if (!((at(i) - at(i - 1)) * (at(1) - at(0)) > 0)) return false;
    }
    return true;
  }

  [[nodiscard]] bool rest_has(Spelling spelling) const {
    return sheet.has(spelling, is_row ? 0 : 1, is_row ? 1 : 0);
  }
};

/// An even slope counts along its edges too, but so does the rest of it.
bool is_even_slope(const Sheet& sheet) {
  const double corner = sheet.at(0, 0);
  const double across = sheet.at(1, 0) - corner;
  const double down = sheet.at(0, 1) - corner;
  std::size_t on_slope = 0;
  for (std::size_t y = 1; y < sheet.height; ++y) {
    for (std::size_t x = 1; x < sheet.width; ++x) {
      const double expected =
          corner + across * static_cast<double>(x) + down * static_cast<double>(y);
      on_slope += sheet.at(x, y) == expected ? 1 : 0;
    }
  }
  return on_slope * 2 > (sheet.width - 1) * (sheet.height - 1);
}

bool counts_unlike_the_rest(const SheetEdge& edge, std::size_t least) {
  return edge.sheet.width > 1 && edge.sheet.height > 1 && edge.counts(least) &&
         !is_even_slope(edge.sheet);
}

bool is_spelled_as_labels(const SheetEdge& edge) {
  return counts_unlike_the_rest(edge, 3) && !edge.rest_has(Spelling::integer) &&
         edge.rest_has(Spelling::other);
}

bool has_empty_corner(const Sheet& sheet) {
  return sheet.width > 1 && sheet.height > 1 && sheet.is_empty(0, 0) && !sheet.is_empty(1, 0) &&
         !sheet.is_empty(0, 1) && sheet.heading(1).empty();
}

bool is_headed_as_labels(const Sheet& sheet) {
  constexpr std::array<std::string_view, 7> kNames = {"index", "id", "row", "rows",
                                                      "#",     "no", "nr"};
  if (sheet.width < 2) return false;
  const SheetEdge column{.sheet = sheet, .is_row = false};
  // R, and pandas when it prints, leave out the heading of the labels.
  if (sheet.headings.size() + 1 == sheet.stride && sheet.left == 0) {
    return column.counts(sheet.headings[0] == "V1" ? 1 : 3) && sheet.headings.size() > 1;
  }
  if (sheet.heading(1).empty() || sheet.heading(sheet.width - 1).empty()) return false;
  const std::string name = lower_case(sheet.heading(0));
  if (name.empty() || name.starts_with("unnamed: ")) return true;
  const bool is_named = std::ranges::count(kNames, name) > 0 ||
                        (!parse_field(name) && parse_field(sheet.heading(sheet.width - 1)) &&
                         parse_field(sheet.heading(1)));
  return is_named && column.counts(1);
}

/// Heights about sea level pass through 0, 1, 2 by chance, and the next row is then close to them.
bool lies_about_sea_level(const Sheet& sheet) {
  constexpr double kMostStep = 5;
  for (std::size_t x = 0; x < sheet.width; ++x) {
    if (std::abs(sheet.at(x, 1) - sheet.at(x, 0)) > kMostStep) return false;
  }
  return std::ranges::any_of(sheet.numbers, [](double n) { return n < 0 && n >= -kMostStep; });
}

/// How far an edge must count to be in doubt. People often type 1, 2, 3, 4 as cells.
std::size_t least_doubtful_count(const SheetEdge& edge) {
  if (edge.at(0) != 0) return 8;
  return edge.is_row && edge.sheet.height > 2 && !lies_about_sea_level(edge.sheet) ? 3 : 4;
}

}  // namespace

void drop_labels(Sheet& sheet) {
  const SheetEdge row{.sheet = sheet, .is_row = true};
  const SheetEdge column{.sheet = sheet, .is_row = false};
  if (has_empty_corner(sheet)) {
    const SheetEdge across{.sheet = sheet, .is_row = true, .skipped = 1};
    const SheetEdge down{.sheet = sheet, .is_row = false, .skipped = 1};
    if (across.counts(1) && (down.counts(1) || (across.counts(3) && across.at(0) == 0))) {
      sheet.drop_header();
      sheet.drop_labels();
    }
  } else if (is_headed_as_labels(sheet)) {
    while (is_headed_as_labels(sheet)) sheet.drop_labels();
  } else if (sheet.heading(sheet.width - 1).empty() &&
             (is_spelled_as_labels(row) || (sheet.has_rule && sheet.height > 1 && row.counts(1)))) {
    sheet.drop_header();
  } else if (is_spelled_as_labels(column)) {
    sheet.drop_labels();
  }
}

void refuse_possible_labels(const Source& source, const Sheet& sheet) {
  constexpr std::string_view kWithout = "(in pandas, save with index=False and header=False)";
  if (has_empty_corner(sheet) && SheetEdge{sheet, true, 1}.only_rises_or_falls() &&
      SheetEdge{sheet, false, 1}.only_rises_or_falls()) {
    source.fail(sheet.line(0),
                concat("the first field is empty, so this line may hold headings and the first ",
                       "column row labels. Delete them ", kWithout, ", or write nan there"));
  }
  if (sheet.left == 0 && sheet.headings.size() == sheet.stride && !parse_field(sheet.heading(0)) &&
      fields_count_up(std::span(sheet.headings).subspan(1))) {
    source.fail(sheet.headings_line, concat(quote(sheet.heading(0)), " is not a number. If it ",
                                            "heads row labels, delete them and this line"));
  }
  const bool has_headings = !sheet.heading(sheet.width - 1).empty();
  for (const bool is_row : {true, false}) {
    if (is_row ? has_headings || sheet.had_header : sheet.had_labels) continue;
    const SheetEdge edge{.sheet = sheet, .is_row = is_row};
    if (!counts_unlike_the_rest(edge, has_headings ? 3 : least_doubtful_count(edge))) continue;
    // Among integers, pandas writes no nan or inf.
    if (!has_headings && edge.rest_has(Spelling::not_finite)) continue;
    source.fail(sheet.line(0),
                concat(is_row ? "the first row may be a header that numbers the columns"
                              : "the first column may be row labels that number the rows",
                       ". If it is, delete it ", kWithout,
                       "; if it holds cells, write its first as ", edge.at(0), ".0"));
  }
}

}  // namespace wayfield::io
