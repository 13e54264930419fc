#include "io/gis/units.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <string>
#include <utility>

#include "io/text/encoding.hpp"
#include "io/text/lines.hpp"
#include "io/text/number.hpp"

namespace wayfield::io {
namespace {

constexpr double kInternationalFoot = 0.3048;
constexpr double kSurveyFoot = 1200.0 / 3937;

/// Each spelling is in the singular, and has a space on both sides.
constexpr std::array<std::pair<std::string_view, double>, 11> kLengthUnits = {{
    {" m metre meter masl mamsl gpm ", 1},
    {" km kilometre kilometer ", 1000},
    {" dm decimetre decimeter ", 0.1},
    {" cm centimetre centimeter ", 0.01},
    {" mm millimetre millimeter ", 0.001},
    {" ft foot feet ", kInternationalFoot},
    {" ftus usft usfoot usfeet footus ", kSurveyFoot},
    {" inch inche ", 0.0254},
    {" yd yard ", 0.9144},
    {" fath fathom ", 1.8288},
    {" mi mile ", 1609.344},
}};

std::optional<double> metres_in_word(const std::string& word) {
  const bool is_plural = word.size() > 3 && word.ends_with('s');
  for (const auto& [spellings, metres] : kLengthUnits) {
    for (const std::string& form : {word, word.substr(0, word.size() - (is_plural ? 1 : 0))}) {
      if (spellings.find(" " + form + " ") != std::string_view::npos) return metres;
    }
  }
  return std::nullopt;
}

}  // namespace

bool names_a_unit(std::string_view text) {
  constexpr std::array<std::string_view, 7> kBlanks = {"",        "-",           "1",        "none",
                                                       "unknown", "unspecified", "undefined"};
  return std::ranges::count(kBlanks, lower_case(trim(text))) == 0;
}

std::optional<double> metres_in(std::string_view unit) {
  std::string text = lower_case(trim(unit));
  const std::string first = text.substr(0, text.find(' '));
  const std::optional<double> factor = parse_number(first);
  if (factor) text.erase(0, first.size());
  if (!(factor.value_or(1) > 0) || text.find_first_of("/*^") != text.npos) return std::nullopt;

  std::optional<double> metres;
  bool is_survey = false;
  std::string word;
  for (const char letter : text + " ") {
    if (letter >= 'a' && letter <= 'z') {
      word += letter;
      continue;
    }
    // A digit makes a power, as in "m2 s-2" and "m s-1", unless it ends a datum such as NAVD88.
    if ((is_digit(letter) && word.size() == 1) || (letter == '-' && word == "s")) return {};
    if (word == "nautical" || word == "square") return std::nullopt;
    is_survey = is_survey || word == "us" || word == "survey";
    if (!metres && !word.empty()) metres = metres_in_word(word);
    word.clear();
  }
  if (!metres) return std::nullopt;
  return factor.value_or(1) * (is_survey && metres == kInternationalFoot ? kSurveyFoot : *metres);
}

std::optional<double> km_per_hour_in(std::string_view unit) {
  using Spellings = std::pair<std::string_view, double>;
  constexpr std::array<Spellings, 4> kWhole = {{{" kph kmh kmph ", 1},
                                                {" mph ", 1.609344},
                                                {" mps ", 3.6},
                                                {" kn kt kts knot knots ", 1.852}}};
  constexpr std::array<Spellings, 3> kInAnHour = {
      {{" h hr hour ", 1}, {" min minute ", 60}, {" s sec second ", 3600}}};
  const auto among = [](const auto& table, std::string_view word) -> std::optional<double> {
    for (const auto& [spellings, value] : table) {
      if (spellings.find(" " + std::string(trim(word)) + " ") != spellings.npos) return value;
    }
    return std::nullopt;
  };
  const std::string text = lower_case(trim(unit));
  std::size_t end = std::min(text.find('/'), text.find(" per "));
  std::string_view time = text;
  if (end != text.npos) {
    time.remove_prefix(end + (text[end] == '/' ? 1 : 5));
  } else if (text.ends_with("-1") && (end = text.find_first_of(" .")) != text.npos) {
    time = time.substr(end + 1, text.find_first_of("*^-", end) - end - 1);
  } else {
    return among(kWhole, text);
  }
  const std::optional<double> metres = metres_in(text.substr(0, end));
  const std::optional<double> times = among(kInAnHour, time);
  return metres && times ? std::optional(*metres * *times / 1000) : std::nullopt;
}

bool same_unit(double metres, double other_metres) {
  return std::abs(metres / other_metres - 1) < 1e-4;
}

}  // namespace wayfield::io
