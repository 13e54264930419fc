#pragma once

#include <cstddef>
#include <variant>

#include "wayfield/grid.hpp"

namespace wayfield::detail {

/// Reads a layer of either precision, or an absent one. It owns nothing.
struct LayerView {
  const float* floats = nullptr;
  const double* doubles = nullptr;

  LayerView() = default;
  explicit LayerView(const Values& values) {
    if (const auto* layer = std::get_if<std::vector<float>>(&values)) floats = layer->data();
    if (const auto* layer = std::get_if<std::vector<double>>(&values)) doubles = layer->data();
  }

  explicit operator bool() const { return floats != nullptr || doubles != nullptr; }

  /// Unchecked.
  [[nodiscard]] double at(std::size_t id, double if_absent) const {
    if (floats != nullptr) return floats[id];
    return doubles != nullptr ? doubles[id] : if_absent;
  }

  /// Calls `use` with a pointer of the layer's own type, if there is a layer.
  template <class Use>
  void visit(const Use& use) const {
    if (floats != nullptr) use(floats);
    if (doubles != nullptr) use(doubles);
  }
};

}  // namespace wayfield::detail
