#pragma once

#include <cstdint>
#include <memory>

#include "index/breaches.hpp"
#include "index/hierarchy.hpp"
#include "index/highways.hpp"
#include "index/landmarks.hpp"
#include "index/taut_hierarchy.hpp"

namespace wayfield::detail {

/// What is behind an `Index`. It has a hierarchy or landmarks, which never change; or neither,
/// where they would not help.
struct IndexData {
  explicit IndexData(std::shared_ptr<Model> of)
      : model(std::move(of)), revision(model->grid().revision), breaches(revision) {}

  [[nodiscard]] bool empty() const { return !hierarchy && !taut && !landmarks; }
  /// Whether the grid has not been edited since it was built.
  [[nodiscard]] bool current() const { return model->grid().revision == revision; }
  /// For the grid as it is, once the breaches are surveyed. They are empty if it has none.
  [[nodiscard]] LandmarkCosts landmark_costs() const {
    LandmarkCosts costs = landmarks ? landmarks->view() : LandmarkCosts{};
    costs.gains = breaches.gains();
    return costs;
  }

  std::shared_ptr<Model> model;
  std::uint64_t revision;
  std::unique_ptr<const Hierarchy> hierarchy;
  std::unique_ptr<const TautHierarchy> taut;  ///< At any angle, in place of all the others.
  std::unique_ptr<const Landmarks> landmarks;
  std::unique_ptr<const Highways> highways;  ///< Only beside landmarks.
  mutable Breaches breaches;
};

}  // namespace wayfield::detail
