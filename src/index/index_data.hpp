#pragma once

#include <cstdint>
#include <memory>

#include "index/hierarchy.hpp"
#include "index/landmarks.hpp"

namespace wayfield::detail {

/// What is behind an `Index`. It has either a hierarchy or landmarks, and never changes.
struct IndexData {
  explicit IndexData(std::shared_ptr<Model> of)
      : model(std::move(of)), revision(model->grid().revision) {}

  /// Nothing else in it may be used once this is false.
  [[nodiscard]] bool current() const { return model->grid().revision == revision; }

  std::shared_ptr<Model> model;
  std::uint64_t revision;
  std::unique_ptr<const Hierarchy> hierarchy;
  std::unique_ptr<const Landmarks> landmarks;
};

}  // namespace wayfield::detail
