#include "io/gis/text_grid.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "io/text/encoding.hpp"
#include "io/text/fields.hpp"
#include "io/text/message.hpp"
#include "wayfield/map.hpp"

namespace wayfield::io {
namespace {

using namespace std::string_view_literals;

constexpr std::array kKeys = {"ncols"sv,     "nrows"sv,        "xllcorner"sv,  "yllcorner"sv,
                              "xllcenter"sv, "yllcenter"sv,    "cellsize"sv,   "dx"sv,
                              "dy"sv,        "nodata_value"sv, "north:"sv,     "south:"sv,
                              "east:"sv,     "west:"sv,        "rows:"sv,      "cols:"sv,
                              "null:"sv,     "type:"sv,        "multiplier:"sv};

constexpr std::string_view kGrassAdvice = ". From GRASS, export a GeoTIFF with r.out.gdal";

bool is_key(std::string_view word) { return std::ranges::count(kKeys, lower_case(word)) > 0; }

/// Of the words for a missing number, GDAL knows only these; and it knows no quotes.
bool is_value(std::string_view word) {
  const auto number = parse_field(word);
  if (!number || static_cast<unsigned char>(word[0]) >= 0x80) return false;
  return std::isfinite(*number) || word == "nan" || word == "NaN" || word == "null" ||
         word == "inf" || word == "-inf";
}

void split_words(std::string_view line, Fields& words) {
  words.clear();
  while (!(line = opening(line)).empty()) {
    const auto* end = std::find_if(line.data(), line.data() + line.size(),
                                   [](char c) { return c == ' ' || c == '\t' || c == ':'; });
    if (end != line.data() + line.size() && *end == ':') ++end;
    words.emplace_back(line.data(), end);
    line.remove_prefix(words.back().size());
  }
}

}  // namespace

bool is_text_grid(Source& source) {
  Lines lines(source.text());
  Fields words;
  for (int count = 0; count < 2; ++count) {
    split_words(lines.next_filled().value_or(Line{}).text.substr(0, 80), words);
    if (words.size() < 2 || !is_key(words[0])) return false;
  }
  return true;
}

std::string_view checked_text_grid(Source& source) {
  Point size;
  double values = 0;
  std::optional<Line> uneven;
  Lines lines(source.text());
  Fields words;
  while (const auto line = lines.next_filled()) {
    split_words(line->text, words);
    if (values == 0 && words.size() >= 2 && is_key(words[0])) {
      const std::string key = lower_case(words[0]);
      const double number = parse_field(words[1]).value_or(0);
      if (key == "type:") continue;
      if (key == "ncols" || key == "cols:") size.x = number;
      if (key == "nrows" || key == "rows:") size.y = number;
      if (key == "multiplier:" && number != 1) {
        source.fail(line->number, concat("GDAL would ignore the multiplier", kGrassAdvice));
      }
      words.erase(words.begin());
    } else {
      values += static_cast<double>(words.size());
      if (!uneven && static_cast<double>(words.size()) != size.x) uneven = line;
    }
    if (const auto word = std::ranges::find_if_not(words, is_value); word != words.end()) {
      const bool from_grass = *word == "*" || word->ends_with(':');
      source.fail(line->number,
                  concat(quote(*word), " is not a number", from_grass ? kGrassAdvice : ""));
    }
  }
  if (values != size.x * size.y) {
    const std::string problem =
        concat(values < size.x * size.y ? "is cut off or lacks values" : "has too many values",
               ": its header says ", size.x, " x ", size.y, ", but it holds ", values);
    uneven ? source.fail(uneven->number, problem) : source.fail(problem);
  }
  return opening(source.text());
}

}  // namespace wayfield::io
