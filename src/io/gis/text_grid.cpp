#include "io/gis/text_grid.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <map>
#include <optional>

#include "io/number_legend.hpp"
#include "io/text/encoding.hpp"
#include "io/text/fields.hpp"
#include "io/text/message.hpp"
#include "io/text/number_reader.hpp"

namespace wayfield::io {
namespace {

constexpr auto kEsriKeys =
    std::to_array<std::string_view>({"ncols", "nrows", "xllcorner", "yllcorner", "xllcenter",
                                     "yllcenter", "cellsize", "dx", "dy", "nodata_value"});
constexpr auto kGrassKeys =
    std::to_array<std::string_view>({"north", "south", "east", "west", "rows", "cols", "null",
                                     "type", "multiplier", "proj", "zone"});
/// Programs write these too, though GDAL does not know them.
constexpr auto kOtherKeys = std::to_array<std::string_view>({"xllcentre", "yllcentre", "nodata"});

struct HeaderEntry {
  std::string key;
  Line value;
  bool gdal_knows = true;
};

std::optional<HeaderEntry> as_header_entry(const Line& line) {
  const std::size_t end = line.text.substr(0, 16).find_first_of(" \t:=,;");
  if (end == std::string_view::npos) return std::nullopt;
  std::string key = lower_case(line.text.substr(0, end));
  std::string_view value = trim(line.text.substr(end));
  const bool is_grass = std::ranges::count(kGrassKeys, key) > 0 && value.starts_with(':');
  const bool is_esri = std::ranges::count(kEsriKeys, key) > 0;
  if (!is_grass && !is_esri && std::ranges::count(kOtherKeys, key) == 0) return std::nullopt;
  const std::size_t size = value.size();
  if (value.find_first_of(":=,;") == 0) value = trim(value.substr(1));
  value = value.substr(0, value.find_last_not_of(" \t,;") + 1);
  if (value.empty()) return std::nullopt;
  const bool gdal_knows = is_grass ? key != "proj" && key != "zone" && value.find(':') == value.npos
                                   : is_esri && value.size() == size;
  if (key.ends_with("centre")) key.replace(key.size() - 2, 2, "er");
  return HeaderEntry{
      key == "nodata" || key == "null" ? "nodata_value" : key, {value, line.number}, gdal_knows};
}

/// GRASS writes an angle as 45:30:15N.
std::optional<double> parse_coordinate(std::string_view text) {
  const bool is_angle = std::string_view("NSEW").find(text.back()) != std::string_view::npos;
  if (!is_angle) return parse_field(text);
  Fields parts;
  split(text.substr(0, text.size() - 1), ':', parts);
  double degrees = 0;
  for (std::size_t i = 0; i < parts.size(); ++i) {
    degrees += parse_number(parts[i]).value_or(NAN) / std::pow(60, i);
  }
  return text.back() == 'S' || text.back() == 'W' ? -degrees : degrees;
}

class TextGridReader {
 public:
  /// Reads the header.
  explicit TextGridReader(Source& source) : source_(source), body_(source.text()) {
    for (Lines ahead = body_; const auto line = ahead.next_filled(); body_ = ahead) {
      const auto entry = as_header_entry(*line);
      if (!entry) break;
      if (!entry->gdal_knows) note_misread(*line);
      if (!header_.emplace(entry->key, entry->value).second) {
        source.fail(line->number, concat("the header gives ", entry->key, " twice"));
      }
    }
    header_.contains("north") ? place_by_edges() : place_by_corner();
    if (header_.contains("multiplier")) multiplier_ = number("multiplier");
    if (multiplier_ != 1) note_misread(header_["multiplier"]);
    if (header_.contains("nodata_value")) null_ = header_["nodata_value"].text;
    nodata_ = parse_field(null_).value_or(NAN);
    if (header_.contains("nodata_value") && !is_gdal_number(null_))
      note_misread(header_["nodata_value"]);
  }

  /// Checks every value, and keeps them if asked to.
  void read_values(bool keep) {
    const auto missing = NumberRange<double>::of_nodata(nodata_);
    double count = 0;
    std::size_t uneven = 0;
    Fields words;
    for (Lines lines = body_; const auto line = lines.next();) {
      const char separator = separator_of(trim(line->text));
      split(line->text, separator, words);
      if (words.empty()) continue;
      // GDAL takes a first row that opens with a letter for more of the header.
      const bool opens_with_word = count == 0 && line->text[0] > '9';
      if (separator != ' ' || opens_with_word || line->text.find_first_of("\"'") != line->text.npos)
        note_misread(*line);
      count += static_cast<double>(words.size());
      if (uneven == 0 && static_cast<double>(words.size()) != grid_.width) uneven = line->number;
      for (const std::string_view word : words) {
        const double value = value_of({word, line->number});
        if (missing.holds(value) && value != nodata_) note_misread({word, line->number});
        if (keep) grid_.values.push_back(missing.holds(value) ? NAN : value * multiplier_);
      }
    }
    const double cells = grid_.width * grid_.height;
    if (count == cells) return;
    source_.fail(
        uneven,
        concat(count < cells ? "is cut off or lacks values" : "has too many values",
               ": its header says ", grid_.width, " x ", grid_.height, ", but it holds ", count));
  }

  [[nodiscard]] const TextGrid& grid() const { return grid_; }
  /// The first thing that GDAL would not read as it is meant.
  [[nodiscard]] const std::optional<Line>& misread() const { return misread_; }

 private:
  static bool is_gdal_number(std::string_view word) {
    if (word == "nan" || word == "NaN" || word == "inf" || word == "-inf") return true;
    return word.find_first_not_of("0123456789+-.,eE") == std::string_view::npos;
  }

  void note_misread(const Line& line) {
    if (!misread_) misread_ = line;
  }

  [[nodiscard]] double number(const std::string& key) const {
    const auto entry = header_.find(key);
    if (entry == header_.end()) source_.fail(concat("its header has no ", key));
    const double value = parse_coordinate(entry->second.text).value_or(NAN);
    if (!std::isfinite(value)) source_.fail(entry->second.number, not_a_number(entry->second.text));
    return value;
  }

  void place_by_edges() {
    grid_ = {.width = number("cols"),
             .height = number("rows"),
             .corner = {number("west"), number("south")}};
    double across = number("east") - grid_.corner.x;
    for (const char* edge : {"north", "south", "east", "west"}) {
      if (!is_gdal_number(header_[edge].text)) note_misread(header_[edge]);
    }
    if (across <= 0 && !is_gdal_number(header_["east"].text)) across += 360;  // It crosses 180°.
    grid_.step = {across / grid_.width, (number("north") - grid_.corner.y) / grid_.height};
  }

  void place_by_corner() {
    grid_ = {.width = number("ncols"), .height = number("nrows")};
    grid_.step = header_.contains("dx") ? Point{number("dx"), number("dy")}
                                        : Point{number("cellsize"), number("cellsize")};
    const auto edge = [&](const std::string& axis, double step) {
      return header_.contains(axis + "llcenter") ? number(axis + "llcenter") - step / 2
                                                 : number(axis + "llcorner");
    };
    grid_.corner = {edge("x", grid_.step.x), edge("y", grid_.step.y)};
  }

  /// A comma among blanks starts decimals, unless a blank follows it.
  [[nodiscard]] char separator_of(std::string_view line) const {
    if (line.find(';') != std::string_view::npos) return ';';
    const auto commas = std::ranges::count(line, ',');
    if (commas == 0) return ' ';
    const bool has_blanks = line.find_first_of(" \t") != std::string_view::npos;
    const bool separates =
        has_blanks ? line.find(", ") != std::string_view::npos : commas > 1 || grid_.width == 2;
    return separates ? ',' : ' ';
  }

  double value_of(const Line& word) {
    const auto value = parse_field(word.text);
    if (value && (is_digit(word.text.back()) && static_cast<unsigned char>(word.text[0]) < 0x80))
      return *value;
    if (!is_gdal_number(word.text)) note_misread(word);
    if (value) return *value;
    // Old programs on Windows write NaN and infinity as 1.#QNAN, -1.#IND and 1.#INF.
    if (word.text == null_ || word.text == "*" || word.text.find("1.#") < 2) return NAN;
    source_.fail(word.number, not_a_number(word.text));
  }

  const Source& source_;
  Lines body_;
  std::map<std::string, Line> header_;
  TextGrid grid_;
  std::string_view null_ = "*";
  double nodata_ = NAN;
  double multiplier_ = 1;
  std::optional<Line> misread_;
};

}  // namespace

std::string esri_text_of(const TextGrid& grid) {
  std::string text =
      concat("ncols ", grid.width, "\nnrows ", grid.height, "\nxllcorner ", grid.corner.x,
             "\nyllcorner ", grid.corner.y, "\ndx ", grid.step.x, "\ndy ", grid.step.y);
  const auto width = static_cast<std::size_t>(grid.width);
  for (std::size_t i = 0; i < grid.values.size(); ++i) {
    text += i % width == 0 ? "\n " : " ";
    std::isnan(grid.values[i]) ? append(text, "nan") : append(text, grid.values[i]);
  }
  return text += '\n';
}

bool is_text_grid(Source& source) {
  Lines lines(source.text());
  const auto opens_header = [&] {
    return as_header_entry(lines.next_filled().value_or(Line{})).has_value();
  };
  if (!opens_header()) return false;
  return opens_header();
}

std::string_view checked_text_grid(Source& source) {
  TextGridReader reader(source);
  const TextGrid& grid = reader.grid();
  if (!is_whole(grid.width) || !is_whole(grid.height) || grid.width < 1 || grid.height < 1) {
    source.fail(
        concat("its header says ", grid.width, " x ", grid.height, " cells, which is no size"));
  }
  reader.read_values(false);
  if (reader.misread()) {
    reader.read_values(true);
    source.rewrite(esri_text_of(grid));
  }
  return opening(source.text());
}

void refuse_text_grid_that_gdal_misreads(Source& source) {
  TextGridReader reader(source);
  reader.read_values(false);
  if (const auto& line = reader.misread()) {
    source.fail(line->number,
                concat("GDAL would misread ", quote(line->text), " in a mosaic. ",
                       "Write plain numbers, with NODATA_value for those that are missing"));
  }
}

}  // namespace wayfield::io
