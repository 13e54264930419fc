// Searches and planners, which work in slices.

#include <algorithm>
#include <deque>
#include <map>
#include <set>

#include "core/objects.hpp"
#include "finder/time_slices.hpp"
#include "wayfield/planner.hpp"
#include "wayfield/search.hpp"

namespace wayfield::c {

/// What searches and planners have alike.
struct InSlices : Object {
  InSlices(const char* its_noun, const PathfinderObject& source)
      : Object(its_noun), checker(source.finder) {
    follow(source);
    shared = false;
  }

  /// Refuses a query now, and not in some later frame.
  [[nodiscard]] Query checked(const wayfield_cell* start, const wayfield_cell* goal,
                              const QueryObject* query) const {
    Query placed;
    place_query(grid_of(*this), start, goal, query, placed);
    if (const auto refusal = checker.refusal(placed)) throw Error(*refusal);
    if (!placed.visit.empty() || !placed.via_zones.empty()) {
      refuse(placed.visit.empty() ? "via_zones" : "visit",
             "cannot be answered in slices. Ask the pathfinder for the route");
    }
    return placed;
  }

  Pathfinder checker;
};

struct SearchObject final : InSlices {
  static constexpr char kNoun[] = "a search";

  SearchObject(const PathfinderObject& source, const QueryObject& query, bool watched)
      : InSlices(kNoun, source),
        placed(checked(nullptr, nullptr, &query)),
        search(source.finder, placed,
               watched ? Watcher([this](const SearchEvent& event) { record(event); }) : Watcher()) {
    tables = query.tables;
  }

  void properties(Properties& each) override {
    each.result("done", search.done());
    each.result("expanded", search.route().expanded);
  }

  /// The engine ends the search as `out_of_memory` if this finds none.
  void record(const SearchEvent& event) {
    events.push_back({c_cell(grid_of(*this), event.cell), event.kind == SearchEvent::Kind::expanded,
                      event.cost, event.estimate});
  }

  std::vector<wayfield_event> events;
  Query placed;  ///< Kept to say why, if an edit spoils it.
  Search search;
};

struct PlannerObject final : InSlices {
  static constexpr char kNoun[] = "a planner";

  explicit PlannerObject(const PathfinderObject& source)
      : InSlices(kNoun, source), planner(source.finder) {}

  void properties(Properties& each) override { each.result("pending", planner.pending()); }

  /// Takes the planner's answers, and lets go of the tables that no request needs any more.
  void gather() {
    bool freed = false;
    for (Plan& plan : planner.collect()) {
      freed = table_of.erase(plan.ticket) > 0 || freed;
      ready.push_back(std::move(plan));
    }
    if (freed) list_tables();
  }

  void list_tables() {
    std::set<std::shared_ptr<Object>> used;
    for (const auto& request : table_of) used.insert(request.second);
    tables = std::make_shared<Tables::element_type>(used.begin(), used.end());
  }

  Planner planner;
  std::map<Ticket, std::shared_ptr<Object>> table_of;  ///< Of the requests among busy cells.
  std::deque<Plan> ready;
};

namespace {

/// Calls `work` with the `Search`, the `Planner` or the `LiveField`.
bool work_on(Object& object, const auto& work) {
  if (auto* own = as<SearchObject>(object)) return work(own->search);
  if (auto* own = as<PlannerObject>(object)) {
    const bool done = work(own->planner);
    own->gather();
    return done;
  }
  auto* field = as<FieldObject>(object);
  if (field == nullptr) wrong_kind(object, "a search, a planner or a live field");
  const bool done = work(field->its_live());
  field->check_live();
  return done;
}

}  // namespace
}  // namespace wayfield::c

WAYFIELD_HANDLE(wayfield_search, SearchObject);
WAYFIELD_HANDLE(wayfield_planner, PlannerObject);

using namespace wayfield;
using namespace wayfield::c;

wayfield_code wayfield_advance(void* handle, double expansions, int32_t* done) {
  return with(handle)([&](Object& object) {
    const double asked = an_amount(expansions, "expansions");
    const std::uint64_t budget = asked > double(kMaxTick) ? UINT64_MAX : whole(asked, "expansions");
    give(done, work_on(object, [&](auto& sliced) { return sliced.advance(budget); }));
  });
}

wayfield_code wayfield_run(void* handle, double seconds, int32_t* done) {
  return with(handle)([&](Object& object) {
    const std::chrono::duration<double> time(a_number(seconds, "seconds"));
    give(done, work_on(object, [&]<class Sliced>(Sliced& sliced) {
           if constexpr (std::same_as<Sliced, Search>) {
             return detail::advance_for(time, [&](auto slice) { return sliced.advance(slice); });
           } else {
             return sliced.run(time);
           }
         }));
  });
}

wayfield_code wayfield_search_new(const wayfield_pathfinder* pathfinder,
                                  const wayfield_query* query, int32_t watched,
                                  wayfield_search** search) {
  return make(search, pathfinder,
              query)([&](const PathfinderObject& own, const QueryObject& asked) {
    return std::make_shared<SearchObject>(own, asked, watched != 0);
  });
}

wayfield_code wayfield_search_restart(wayfield_search* search, const wayfield_query* query) {
  return with(search, query)([](SearchObject& own, const QueryObject& asked) {
    Query placed = own.checked(nullptr, nullptr, &asked);
    own.search.restart(placed);
    own.placed = std::move(placed);
    own.tables = asked.tables;
    own.events.clear();
  });
}

wayfield_code wayfield_search_events(wayfield_search* search, wayfield_event* events,
                                     int32_t capacity, int32_t* count) {
  return with(search)([&](SearchObject& own) {
    if (!Room{events, capacity, count}.takes(own.events.size())) return;
    std::ranges::copy(own.events, events);
    own.events.clear();
  });
}

wayfield_code wayfield_search_route(const wayfield_search* search, wayfield_route** route) {
  return make(route, search)([](const SearchObject& own) {
    if (!own.search.done()) throw Error("the search is not done. Advance it until it is");
    const Route& found = own.search.route();
    if (is_failure(found.status)) fail_as(found.status, own.checker.refusal(own.placed));
    return std::make_shared<RouteObject>(own, found);
  });
}

wayfield_code wayfield_planner_new(const wayfield_pathfinder* pathfinder,
                                   wayfield_planner** planner) {
  return make(planner, pathfinder)(
      [](const PathfinderObject& own) { return std::make_shared<PlannerObject>(own); });
}

wayfield_code wayfield_planner_request(wayfield_planner* planner, const wayfield_cell* start,
                                       const wayfield_cell* goal, const wayfield_query* query,
                                       double priority, double* ticket) {
  return with(planner, maybe(query))([&](PlannerObject& own, const QueryObject* asked) {
    const Ticket given =
        own.planner.request(own.checked(start, goal, asked), a_number(priority, "priority"));
    if (asked != nullptr && asked->tables) {
      try {
        const auto& table = own.table_of[given] = asked->tables->front();
        if (!own.tables || std::ranges::count(*own.tables, table) == 0) own.list_tables();
      } catch (const std::bad_alloc&) {
        own.planner.cancel(given);
        throw;
      }
    }
    give(ticket, given);
  });
}

wayfield_code wayfield_planner_set_priority(wayfield_planner* planner, double ticket,
                                            double priority, int32_t* found) {
  return with(planner)([&](PlannerObject& own) {
    give(found, own.planner.set_priority(whole(ticket, "ticket"), a_number(priority, "priority")));
  });
}

wayfield_code wayfield_planner_cancel(wayfield_planner* planner, double ticket, int32_t* found) {
  return with(planner)([&](PlannerObject& own) {
    const Ticket named = whole(ticket, "ticket");
    give(found, own.planner.cancel(named) ||
                    std::erase_if(own.ready, [&](auto& plan) { return plan.ticket == named; }) > 0);
    if (own.table_of.erase(named) > 0) own.list_tables();
  });
}

wayfield_code wayfield_planner_collect(wayfield_planner* planner, double* ticket,
                                       wayfield_route** route) {
  give(ticket, 0);
  return make(route, planner)([&](PlannerObject& own) -> std::shared_ptr<RouteObject> {
    if (own.ready.empty()) return nullptr;
    auto made = std::make_shared<RouteObject>(own, std::move(own.ready.front().route));
    give(ticket, own.ready.front().ticket);
    own.ready.pop_front();
    return made;
  });
}
