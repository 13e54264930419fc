#pragma once

#include <map>
#include <optional>
#include <string>

#include "io/number_legend.hpp"
#include "wayfield/io.hpp"

namespace wayfield::io {

/// What a burn makes each feature of its layer cost. Errors do not name the layer.
class FeaturePrices {
 public:
  /// Refuses a field that the layer lacks, and a number that is no cost. With `are_speeds`, each
  /// number is a speed, and a price is its pace. The burn must outlive it.
  FeaturePrices(const Burn& burn, const VectorLayer& layer, bool are_speeds);

  /// Infinite for a wall. A refusal's words follow "feature N".
  [[nodiscard]] double of(const VectorFeature& feature) const;

 private:
  [[nodiscard]] double checked(double number, std::string_view subject) const;
  [[nodiscard]] std::optional<double> in_legend(const Attribute& value) const;

  const Burn& burn_;
  bool are_speeds_;
  std::size_t column_ = 0;
  std::map<std::string, double> by_text_;
  Legend numeric_keys_;
  Source name_{"", "its field"};
  std::optional<NumberLegend<double>> by_number_;
};

}  // namespace wayfield::io
