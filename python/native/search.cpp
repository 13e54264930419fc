#include "wayfield/search.hpp"

#include "exclusive.hpp"
#include "keywords.hpp"
#include "pathfinders.hpp"

namespace wayfield::python {
namespace {

/// A search that one thread at a time may use. It keeps events for Python to collect after each
/// slice, so that a watcher never runs inside the engine.
class GuardedSearch {
 public:
  GuardedSearch(Pathfinders& pathfinders, const nb::dict& keywords, bool watched)
      : guard_(pathfinders.grid(), "search"), judge_(pathfinders.first()) {
    if (watched) watcher_ = [this](const SearchEvent& event) { events_.push_back(event); };
    restart(keywords);
  }
  GuardedSearch(const GuardedSearch&) = delete;
  GuardedSearch& operator=(const GuardedSearch&) = delete;

  void restart(const nb::dict& keywords) {
    Query query = to_query(keywords);
    if (query.step_rule.price) {
      query.step_rule.price = [this](const Step& step) { return price_by(step_rule_, step); };
    }
    Tables tables = tables_in(keywords);
    use(keywords, &query, tables, [&] {
      check(judge_, query);
      has_step_rule_ = bool(query.step_rule.price);
      events_.clear();
      search_ ? search_->restart(query) : void(search_.emplace(judge_, query, watcher_));
      // Letting go of the old table needs the GIL, so that is left until afterwards.
      tables_.swap(tables);
    });
  }

  /// `keywords` are the query's again. Python keeps its step rule, so that the collector sees it.
  void advance(std::uint64_t expansions, const nb::dict& keywords) {
    if (idle()->done()) return;
    use(keywords, nullptr, tables_, [&] { search_->advance(expansions); });
  }

  nb::list take_events() {
    std::ignore = idle();
    nb::list list;
    for (const SearchEvent& event : std::exchange(events_, {})) {
      list.append(nb::make_tuple(event.kind == SearchEvent::Kind::reached ? "reached" : "expanded",
                                 event.cell.x, event.cell.y, event.cost, event.estimate));
    }
    return list;
  }

  [[nodiscard]] std::optional<Search>& idle() {
    guard_.check_idle();
    return search_;
  }

 private:
  template <class Job>
  void use(const nb::dict& keywords, const Query* next, const Tables& tables, const Job& job) {
    const nb::object rule = keywords.attr("get")("step_rule");
    const bool ruled = next != nullptr && next->step_rule.price;
    guard_.run(
        next != nullptr ? ruled : has_step_rule_,
        [&] {
          step_rule_ = rule;
          job();
          return true;
        },
        tables);
    if (search_->done()) check_status(search_->route().status);
  }

  Exclusive guard_;
  Pathfinder judge_;
  std::vector<SearchEvent> events_;
  Watcher watcher_;
  Tables tables_;
  std::optional<Search> search_;
  nb::handle step_rule_;  ///< It holds only during `use`.
  bool has_step_rule_ = false;
};

}  // namespace

void bind_search(nb::module_& module) {
  nb::class_<GuardedSearch>(module, "Search")
      .def("restart", &GuardedSearch::restart)
      .def("advance", &GuardedSearch::advance)
      .def("take_events", &GuardedSearch::take_events)
      .def("cancel", [](GuardedSearch& self) { self.idle()->cancel(); })
      .def("done", [](GuardedSearch& self) { return self.idle()->done(); })
      .def("route", [](GuardedSearch& self) -> Route { return self.idle()->route(); });
  module.def("make_search", [](Pathfinders& pathfinders, const nb::dict& keywords, bool watched) {
    return std::make_shared<GuardedSearch>(pathfinders, keywords, watched);
  });
}

}  // namespace wayfield::python
