#include "io/gis/esri_text.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "io/gis/module.hpp"
#include "io/text/encoding.hpp"
#include "io/text/fields.hpp"
#include "io/text/message.hpp"

namespace wayfield::io {
namespace {

constexpr std::array<std::string_view, 10> kKeys = {
    "ncols",     "nrows",    "xllcorner", "yllcorner", "xllcenter",
    "yllcenter", "cellsize", "dx",        "dy",        "nodata_value"};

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
    const auto end = std::ranges::find_if(line, [](char c) { return c == ' ' || c == '\t'; });
    words.emplace_back(line.begin(), end);
    line.remove_prefix(words.back().size());
  }
}

}  // namespace

bool is_esri_text(Source& source) {
  Lines lines(source.text());
  Fields words;
  for (int count = 0; count < 2; ++count) {
    split_words(lines.next_filled().value_or(Line{}).text.substr(0, 80), words);
    if (words.size() < 2 || !is_key(words[0])) return false;
  }
  return true;
}

std::string_view checked_esri_text(Source& source) {
  Point size;
  double values = 0;
  std::optional<Line> uneven;
  Lines lines(source.text());
  Fields words;
  while (const auto line = lines.next_filled()) {
    split_words(line->text, words);
    if (values == 0 && words.size() == 2 && is_key(words[0])) {
      if (lower_case(words[0]) == "ncols") size.x = parse_field(words[1]).value_or(0);
      if (lower_case(words[0]) == "nrows") size.y = parse_field(words[1]).value_or(0);
      words.erase(words.begin());
    } else {
      values += static_cast<double>(words.size());
      if (!uneven && static_cast<double>(words.size()) != size.x) uneven = line;
    }
    if (const auto word = std::ranges::find_if_not(words, is_value); word != words.end()) {
      source.fail(line->number, concat(quote(*word), " is not a number"));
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
