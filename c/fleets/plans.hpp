#pragma once

#include "core/objects.hpp"

namespace wayfield::c {

struct FleetQueryObject final : Object {
  static constexpr const char* kNoun = kFleetQueryNoun;
  FleetQueryObject() : Object(kNoun) {}
  void properties(Properties& each) override;
  void reset() override;

  [[nodiscard]] FleetQuery on(const Grid& cells) const;

  struct Own {
    FleetQuery options;
    std::vector<Voxel> starts, goals, blocked, previous;
    std::vector<std::int32_t> previous_lengths;
    unsigned threads = 1;
    std::vector<std::string> warnings;
  } own;
};

struct PlanObject final : Object {
  static constexpr char kNoun[] = "a plan";
  PlanObject(const Object& source, FleetPlan its_plan) : Object(kNoun), plan(std::move(its_plan)) {
    follow(source);
  }
  void properties(Properties& each) override;

  FleetPlan plan;
  Tick start_time = 0;
  /// The starts, goals, `goal_agents` and `any_goal` of its query, to which `stuck` refers.
  std::tuple<std::vector<Cell>, std::vector<Cell>, std::vector<std::uint32_t>, bool> agents;
  bool from_paths = false;  ///< No search made it, so the caller says what is known of it.
};

}  // namespace wayfield::c

WAYFIELD_HANDLE(wayfield_fleet_query, FleetQueryObject);
WAYFIELD_HANDLE(wayfield_plan, PlanObject);
