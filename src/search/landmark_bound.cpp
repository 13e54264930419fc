#include "search/landmark_bound.hpp"

namespace wayfield::detail {

LandmarkBound::LandmarkBound(const LandmarkCosts& landmarks, Shape shape,
                             std::span<const Cell> starts, std::span<const Cell> goals,
                             bool backward)
    : unit_(landmarks.unit) {
  struct Offer {
    Active group;
    std::int64_t gain = -1;  ///< The greatest of its landmarks that are still of use.
  };
  const auto offer_of = [&](std::size_t group, std::int32_t flip) {
    Offer offer{{landmarks.at(group, 0), {}, flip}};
    Lanes& most = offer.group.goal;
    most.fill(std::numeric_limits<std::int32_t>::min());
    for (const Cell goal : goals) {
      const std::int32_t* costs = landmarks.at(group, shape.id(goal));
      for (std::size_t i = 0; i < kLanes; ++i) most[i] = std::max(most[i], costs[i] ^ flip);
    }
    const std::int32_t silent = flip == 0 ? LandmarkCosts::kNoRoute : flip;
    for (std::size_t i = 0; i < kLanes; ++i) {
      const std::int64_t gain = landmarks.gains ? landmarks.gains[group * kLanes + i] : 0;
      const bool lost = gain >= LandmarkCosts::kDearest;
      most[i] = lost ? silent : std::int32_t(std::min<std::int64_t>(most[i] + gain, silent));
      if (!lost) offer.gain = std::max(offer.gain, gain);
    }
    return offer;
  };

  for (const bool beyond : {true, false}) {
    std::array<Offer, LandmarkCosts::kMostGroups> offers{};
    std::size_t left = 0;
    for (std::size_t group = 0; group < landmarks.groups; ++group) {
      if (!landmarks.symmetric && (LandmarkCosts::leads_to(group) != backward) != beyond) continue;
      offers[left] = offer_of(group, beyond ? 0 : -1);
      if (offers[left].gain >= 0) ++left;
    }
    // For one start, more groups take longer to read than they save.
    const std::size_t wanted = std::min(left, starts.size() == 1 ? 2 : active_.size() / 2);
    for (std::size_t taken = 0; taken < wanted; ++taken) {
      const CellId start = shape.id(starts[taken * starts.size() / wanted]);
      const auto bound_at_start = [&](const Offer& offer) {
        Lanes most{};
        offer.group.raise(most, start);
        return std::ranges::max(most);
      };
      Offer& best = *std::ranges::max_element(offers.data(), &offers[0] + left, {}, bound_at_start);
      // Where edits have taken half of a bound away, it is not worth reading.
      if (best.gain <= bound_at_start(best)) active_[count_++] = best.group;
      best = offers[--left];
    }
  }
  if (landmarks.used != nullptr && count_ != 0) *landmarks.used = true;
}

}  // namespace wayfield::detail
