#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "io/legend.hpp"
#include "io/number_legend.hpp"
#include "wayfield/io.hpp"

namespace wayfield::io {

/// What a burn makes each feature of its layer cost. Errors do not name the layer.
class FeaturePrices {
 public:
  /// Refuses a field that the layer lacks, and a number that is no cost. With `are_speeds`, each
  /// number is a speed, and a price is its pace. The burn must outlive it.
  FeaturePrices(const Burn& burn, const VectorLayer& layer, bool are_speeds);

  /// Infinite for a wall, and `kSkipped` for one that is left out. A refusal's words follow
  /// "feature N".
  [[nodiscard]] double of(const VectorFeature& feature) const;

  /// A warning if some keys of the legend may be misspelt, since "*" took values in their place.
  [[nodiscard]] std::string unused_keys(const VectorLayer& layer) const;

 private:
  [[nodiscard]] double checked(double number, std::string_view subject) const;
  [[nodiscard]] std::optional<double> number_in(const Attribute& value) const;
  [[nodiscard]] std::optional<std::size_t> in_legend(const Attribute& value) const;

  const Burn& burn_;
  bool are_speeds_;
  std::size_t column_ = 0;
  std::optional<double> default_;
  std::vector<double> prices_;  ///< Of the legend's entries, whose positions the next has.
  std::map<std::string, std::size_t> by_text_;
  Legend numeric_keys_;
  Source name_{"", "its field"};
  std::optional<NumberLegend<double>> by_number_;
};

}  // namespace wayfield::io
