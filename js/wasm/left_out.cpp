// The functions of wayfield.h that wayfield.wasm exports only to refuse. js/CMakeLists.txt reads
// their names from here. A caller in JavaScript may pass arguments that a function does not take.

#include "base/parts.hpp"
#include "core/handles.hpp"

namespace {

wayfield_code refuse(const char* what) {
  return wayfield::c::with()([&] { wayfield::detail::fail_as_left_out(what); });
}

constexpr const char* kBusy = "`busy` cells and their reservations";
constexpr const char* kFleets = "fleets";
constexpr const char* kFiles = "reading and writing files";
constexpr const char* kWords = "explanations, and the command's words";

}  // namespace

#define LEFT_OUT(function, what) \
  [[clang::export_name(#function)]] wayfield_code refuse_##function() { return refuse(what); }

LEFT_OUT(wayfield_reservations_new, kBusy)
LEFT_OUT(wayfield_reserve_cell, kBusy)
LEFT_OUT(wayfield_reserve_path, kBusy)
LEFT_OUT(wayfield_reserve_route, kBusy)
LEFT_OUT(wayfield_reservations_remove, kBusy)
LEFT_OUT(wayfield_reservations_is_free, kBusy)

LEFT_OUT(wayfield_fleet_query_new, kFleets)
LEFT_OUT(wayfield_find_plan, kFleets)
LEFT_OUT(wayfield_plan_from_paths, kFleets)
LEFT_OUT(wayfield_fleet_new, kFleets)
LEFT_OUT(wayfield_fleet_add_agent, kFleets)
LEFT_OUT(wayfield_fleet_remove_agent, kFleets)
LEFT_OUT(wayfield_fleet_set_goals, kFleets)
LEFT_OUT(wayfield_fleet_get_goals, kFleets)
LEFT_OUT(wayfield_fleet_hold, kFleets)
LEFT_OUT(wayfield_fleet_tick, kFleets)
LEFT_OUT(wayfield_fleet_undo_move, kFleets)
LEFT_OUT(wayfield_fleet_stalled, kFleets)
LEFT_OUT(wayfield_agents_parse, kFleets)
LEFT_OUT(wayfield_agents_scatter, kFleets)

LEFT_OUT(wayfield_index_save, kFiles)
LEFT_OUT(wayfield_index_load, kFiles)
LEFT_OUT(wayfield_index_encode, kFiles)
LEFT_OUT(wayfield_index_parse, kFiles)
LEFT_OUT(wayfield_load_options_new, kFiles)
LEFT_OUT(wayfield_map_load, kFiles)
LEFT_OUT(wayfield_map_parse, kFiles)
LEFT_OUT(wayfield_map_marker, kFiles)
LEFT_OUT(wayfield_map_cell_at, kFiles)
LEFT_OUT(wayfield_map_points, kFiles)
LEFT_OUT(wayfield_encode, kFiles)
LEFT_OUT(wayfield_save, kFiles)
LEFT_OUT(wayfield_inspect, kFiles)
LEFT_OUT(wayfield_inspect_picture, kFiles)

LEFT_OUT(wayfield_rule_describe, kWords)
LEFT_OUT(wayfield_rules_parse, kWords)
LEFT_OUT(wayfield_rules_format, kWords)
LEFT_OUT(wayfield_message_in_flags, kWords)
LEFT_OUT(wayfield_why_no_route, kWords)
LEFT_OUT(wayfield_why_no_plan, kWords)

/// With no files and no threads no call to the system can fail, so the words for that go too.
extern "C" char* strerror(int /*code*/) { return const_cast<char*>("a system error"); }
