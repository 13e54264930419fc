// What a raster's stored values stand for, by GDAL's metadata and the CF conventions.

#include <algorithm>
#include <cmath>
#include <limits>
#include <string>
#include <utility>

#include "io/gis/interpret.hpp"
#include "io/text/encoding.hpp"
#include "io/text/lines.hpp"
#include "io/text/message.hpp"

namespace wayfield::io {
namespace {

using RasterHistory = RasterFacts::History;

std::vector<double> numbers_in_attribute(const RasterFacts& facts, const std::string& name) {
  std::vector<double> numbers;
  std::string word;
  for (const char letter : attribute(facts.attributes, name) + " ") {
    if (std::string_view("{}[](), ").find(letter) == std::string_view::npos) {
      word += letter;
    } else if (const auto number = parse_number(std::exchange(word, {}))) {
      numbers.push_back(*number);
    }
  }
  return numbers;
}

/// Stored values from `low` to `high` that are missing.
struct MissingRange {
  double low = 0;
  double high = 0;
  const char* declared_by = "";
};

/// Applies a raster's facts to its values, which are floats or doubles.
template <class T>
class ValueDecoder {
 public:
  ValueDecoder(const Source& source, const RasterFacts& facts, const LoadOptions& options,
               std::vector<T>& values)
      : source_(source), facts_(facts), options_(options), values_(values) {}

  void restore_sign() {
    if (!is_wrapped()) return;
    for (T& value : values_) value = static_cast<T>(with_sign(value));
  }

  void blank_missing() {
    // Were 0 missing too, a raster of walls would have no open cell.
    const bool zero_is_open = options_.as == Meaning::walls && options_.legend.empty();
    const bool changed = facts_.history == RasterHistory::changed;
    for (const MissingRange& range : missing_ranges()) {
      const bool is_one_value = std::isfinite(range.low) && std::isfinite(range.high);
      const bool holds_zero = range.low <= 0 && range.high >= 0;
      if (zero_is_open && is_one_value && holds_zero) continue;
      // Arithmetic often gives 0, or leaves a valid range, so the user's `nodata` has the word.
      if (changed && (holds_zero || !is_one_value)) continue;
      const T low = narrowed(range.low);
      const T high = narrowed(range.high);
      for (T& value : values_) {
        const bool missing = (value >= low) & (value <= high);  // This is vectorised.
        value = missing ? std::numeric_limits<T>::quiet_NaN() : value;
      }
    }
  }

  /// The one rule for an array that was changed: no attribute that gave its stored values their
  /// meaning is believed. They are all named at once, each with its way out.
  void refuse_stale(bool depths, bool unit_in_doubt) const {
    const bool changed = facts_.history == RasterHistory::changed;
    const auto any = [&](auto test) { return std::ranges::any_of(values_, test); };
    std::string doubts;
    if ((facts_.scale != 1 || facts_.offset != 0) &&
        (changed || (facts_.history == RasterHistory::unknown && facts_.integer_bits == 0))) {
      doubts += concat(" Its scale_factor ", facts_.scale, " and add_offset ", facts_.offset,
                       " may have been applied already: see that they are, once, and only then ",
                       "delete both from its attributes.");
    }
    if (const auto ranges = missing_ranges();
        changed && !ranges.empty() && options_.nodata.empty()) {
      doubts += concat(" Its ", ranges[0].declared_by, " may no longer mark its missing cells: ",
                       "name their value with `nodata`, which is nan if they are NaN or none.");
    }
    const bool all_below = facts_.history == RasterHistory::unknown && depths &&
                           any([](T value) { return value < 0; }) &&
                           !any([](T value) { return value > 0; });
    if (depths && (changed || all_below)) {
      doubts +=
          " It is marked as depths, but may hold heights already: negate it if it does not, and "
          "set its attribute positive=\"up\".";
    }
    if (doubts.empty()) return;
    source_.fail(concat("may have been changed after it was read.", doubts,
                        unit_in_doubt ? " Its unit is in doubt too: give `z_scale`." : "",
                        " To spare yourself masking and unpacking, open its file with ",
                        "mask_and_scale=True"));
  }

  void refuse_doubtful_zeros() const {
    const auto settles = [](double mark) { return mark == 0 || std::isnan(mark); };
    if (!facts_.zero_may_be_missing || std::ranges::any_of(options_.nodata, settles) ||
        std::ranges::count(values_, 0) == 0) {
      return;
    }
    source_.fail(
        "holds zeros, and does not tell whether they are real, or were left by a mask, a mosaic's "
        "gaps or a warp's corners. To block them, add `nodata` 0; if they are real, add `nodata` "
        "nan; or pass its file as it was opened");
  }

  void depths_to_heights() {
    for (T& value : values_) value = 0 - value;
  }

 private:
  static T narrowed(double number) {
    constexpr double kMost = std::numeric_limits<T>::max();
    return static_cast<T>(std::isinf(number) ? number : std::clamp(number, -kMost, kMost));
  }

  /// netCDF 3 has no unsigned numbers, and GDAL before 3.7 no signed bytes.
  [[nodiscard]] bool is_wrapped() const {
    return facts_.integer_bits > 0 && facts_.attributes.contains("_Unsigned");
  }
  [[nodiscard]] double with_sign(double value) const {
    if (is_unsigned_) return value < 0 ? value + range_ : value;
    return value >= range_ / 2 ? value - range_ : value;
  }

  [[nodiscard]] std::vector<MissingRange> missing_ranges() const {
    const auto first_of = [&](const char* name, double otherwise) {
      const std::vector<double> numbers = numbers_in_attribute(facts_, name);
      return numbers.empty() ? otherwise : numbers[0];
    };
    // The attributes name packed values, even where a reader has unpacked the raster's own.
    const bool unpacked = facts_.scale == 1 && facts_.offset == 0;
    const double scale = unpacked ? first_of("scale_factor", 1) : 1;
    const double offset = unpacked ? first_of("add_offset", 0) : 0;
    const auto around = [&](double stored, double factor, double shift, const char* name) {
      const double value = (is_wrapped() ? with_sign(stored) : stored) * factor + shift;
      const double slack = facts_.integer_bits > 0 ? std::abs(factor) / 4
                           : std::isinf(value)     ? 0
                                                   : std::abs(value) * 4.8e-7;
      return MissingRange{value - slack, value + slack, name};
    };

    std::vector<MissingRange> ranges;
    if (facts_.nodata) ranges.push_back(around(*facts_.nodata, 1, 0, "nodata"));
    for (const char* name : {"_FillValue", "missing_value"}) {
      for (const double mark : numbers_in_attribute(facts_, name)) {
        ranges.push_back(around(mark, scale, offset, name));
      }
    }
    const auto add_beyond = [&](double limit, bool below, const char* name) {
      // A fraction cannot be a packed whole number, so some files give their limits unpacked.
      const bool is_packed = facts_.integer_bits == 0 || is_whole(limit);
      const double value = is_packed ? limit : (limit - facts_.offset) / facts_.scale;
      const MissingRange at = around(value, is_packed ? scale : 1, is_packed ? offset : 0, name);
      const T beside = std::numeric_limits<T>::infinity();
      ranges.push_back(
          below == (!is_packed || scale > 0)
              ? MissingRange{-kInfinity, std::nextafter(narrowed(at.low), -beside), name}
              : MissingRange{std::nextafter(narrowed(at.high), beside), kInfinity, name});
    };
    if (const auto limits = numbers_in_attribute(facts_, "valid_range"); limits.size() == 2) {
      add_beyond(limits[0], true, "valid_range");
      add_beyond(limits[1], false, "valid_range");
    }
    for (const double low : numbers_in_attribute(facts_, "valid_min")) {
      add_beyond(low, true, "valid_min");
    }
    for (const double high : numbers_in_attribute(facts_, "valid_max")) {
      add_beyond(high, false, "valid_max");
    }
    std::erase_if(ranges, [](const MissingRange& range) { return std::isnan(range.low); });
    return ranges;
  }

  const Source& source_;
  const RasterFacts& facts_;
  const LoadOptions& options_;
  std::vector<T>& values_;
  bool is_unsigned_ = lower_case(attribute(facts_.attributes, "_Unsigned")) == "true";
  double range_ = std::ldexp(1.0, facts_.integer_bits);
};

bool holds_depths(const RasterFacts& facts, const Placement& placement) {
  const std::string positive = lower_case(trim(attribute(facts.attributes, "positive")));
  if (!positive.empty()) return positive == "down";
  const std::string name = attribute(facts.attributes, "standard_name");
  return name == "depth" || name.starts_with("sea_floor_depth") ||
         (placement.crs && placement.crs->height_unit < 0);
}

void with_decoder(const Source& source, const RasterFacts& facts, const LoadOptions& options,
                  Values& values, const auto& use) {
  if (auto* floats = std::get_if<std::vector<float>>(&values)) {
    use(ValueDecoder<float>(source, facts, options, *floats));
  } else {
    use(ValueDecoder<double>(source, facts, options, std::get<std::vector<double>>(values)));
  }
}

void unpack_values(const RasterFacts& facts, Values& values) {
  if (const auto* floats = std::get_if<std::vector<float>>(&values)) {
    values = std::vector<double>(floats->begin(), floats->end());
  }
  for (double& value : std::get<std::vector<double>>(values)) {
    value = value * facts.scale + facts.offset;
  }
}

}  // namespace

void decode_values(const Source& source, const RasterFacts& facts, const Placement& placement,
                   const LoadOptions& options, Reading& reading) {
  const bool of_heights = options.as == Meaning::heights;
  reading.is_raster = placement.extent.frame.has_value();
  if (options.as == Meaning::speeds && options.legend.empty()) {
    if (const std::string why = why_needs_legend(facts, options); !why.empty()) source.fail(why);
    reading.speed_unit = speed_unit_of(source, facts);
  }
  // Walls that were worked out, as by a comparison, owe nothing to their source's attributes.
  if (options.as == Meaning::walls && facts.history == RasterHistory::changed) return;
  const bool depths = of_heights && holds_depths(facts, placement);
  with_decoder(source, facts, options, reading.numbers, [&](auto decoder) {
    decoder.refuse_stale(depths, of_heights && has_doubtful_unit(facts, placement));
    decoder.restore_sign();
    decoder.blank_missing();
    decoder.refuse_doubtful_zeros();
  });
  const bool packed = facts.scale != 1 || facts.offset != 0;
  if (!packed && !depths) return;
  apply_nodata(source, options, reading);  // A mark such as -32768 is known only as it is stored.
  if (packed) unpack_values(facts, reading.numbers);
  if (!depths) return;
  with_decoder(source, facts, options, reading.numbers,
               [](auto decoder) { decoder.depths_to_heights(); });
}

}  // namespace wayfield::io
