// The planner, the live field and the live path. Their step rules are borrowed, and the Python half
// keeps those alive.

#include <nanobind/stl/optional.h>

#include <map>
#include <set>

#include "arrays.hpp"
#include "exclusive.hpp"
#include "keywords.hpp"
#include "pathfinders.hpp"
#include "wayfield/wayfield.hpp"

namespace wayfield::python {
namespace {

using Seconds = std::chrono::duration<double>;

class GuardedPlanner {
 public:
  explicit GuardedPlanner(Pathfinders& pathfinders)
      : guard_(pathfinders.grid(), "planner"), judge_(pathfinders.first()), planner_(judge_) {}

  Ticket request(const nb::dict& keywords, double priority) {
    Query query = to_query(keywords);
    check(judge_, query);
    const bool ruled = bool(query.step_rule.price);
    const Ticket ticket = idle().request(std::move(query), priority);
    if (ruled) ruled_.insert(ticket);
    for (const auto& table : tables_in(keywords)) tables_.emplace(ticket, table);
    return ticket;
  }

  bool cancel(Ticket ticket) {
    const bool known = idle().cancel(ticket);
    forget(ticket);
    return known;
  }

  /// Either limit may be infinite.
  bool work(std::uint64_t expansions, double seconds) {
    has_step_rule_ = !ruled_.empty();
    const auto job = [&] {
      if (!has_step_rule_) {
        return seconds < kInfinity ? planner_.run(Seconds(seconds)) : planner_.advance(expansions);
      }
      // An exception in one request's rule would fail any other that ran before it was raised.
      const auto began = std::chrono::steady_clock::now();
      while (expansions-- != 0 && std::chrono::steady_clock::now() - began < Seconds(seconds) &&
             PyErr_Occurred() == nullptr && !planner_.advance(1)) {
      }
      return planner_.pending() == 0;
    };
    Tables tables;
    for (const auto& [ticket, table] : tables_) {
      if (tables.empty() || tables.back().get() != table.get()) tables.push_back(table);
    }
    return guard_.run(has_step_rule_, job, std::move(tables));
  }

  nb::list collect() {
    nb::list plans;
    for (Plan& plan : idle().collect()) {
      forget(plan.ticket);
      plans.append(nb::make_tuple(plan.ticket, std::move(plan.route)));
    }
    return plans;
  }

  [[nodiscard]] Planner& idle() {
    guard_.check_idle();
    return planner_;
  }

 private:
  void forget(Ticket ticket) {
    ruled_.erase(ticket);
    tables_.erase(ticket);
  }

  Exclusive guard_;
  Pathfinder judge_;
  std::map<Ticket, Tables::value_type> tables_;
  Planner planner_;
  std::set<Ticket> ruled_;
  bool has_step_rule_ = false;
};

class GuardedField {
 public:
  GuardedField(Pathfinders& pathfinders, const nb::dict& keywords, bool backward)
      : guard_(pathfinders.grid(), "field"),
        judge_(pathfinders.first()),
        field_((backward ? LiveField::to : LiveField::from)(judge_, accepted(keywords))) {}

  void restart(const nb::dict& keywords) {
    guard_.check_idle();
    FieldQuery query = accepted(keywords);
    idle().restart(std::move(query));
  }

  /// Either limit may be infinite.
  bool work(std::uint64_t expansions, double seconds) {
    if (idle().done()) return true;
    const bool done = guard_.run(has_step_rule_, [&] {
      return seconds < kInfinity ? field_.run(Seconds(seconds)) : field_.advance(expansions);
    });
    check_status(field_.status());
    return done;
  }

  [[nodiscard]] LiveField& idle() {
    guard_.check_idle();
    return field_;
  }

 private:
  FieldQuery accepted(const nb::dict& keywords) {
    FieldQuery query = to_field_query(keywords);
    if (const auto reason = LiveField::refusal(judge_, query)) throw Error(*reason);
    has_step_rule_ = bool(query.step_rule.price);
    return query;
  }

  Exclusive guard_;
  Pathfinder judge_;
  bool has_step_rule_ = false;
  LiveField field_;
};

void bind_planner(nb::module_& module) {
  using Self = GuardedPlanner;
  nb::class_<Self>(module, "Planner")
      .def("request", &Self::request)
      .def("cancel", &Self::cancel)
      .def("work", &Self::work)
      .def("collect", &Self::collect)
      .def("set_priority", [](Self& self, Ticket ticket,
                              double to) { return self.idle().set_priority(ticket, to); })
      .def("pending", [](Self& self) { return self.idle().pending(); });
  module.def("make_planner", [](Pathfinders& finders) { return std::make_shared<Self>(finders); });
}

void bind_live_field(nb::module_& module) {
  using Self = GuardedField;
  nb::class_<Self>(module, "LiveField")
      .def("restart", &Self::restart)
      .def("work", &Self::work)
      .def("done", [](Self& self) { return self.idle().done(); })
      .def("status", [](Self& self) { return std::string(name(self.idle().status())); })
      .def("expanded", [](Self& self) { return self.idle().expanded(); })
      .def("cost", [](Self& self, int x, int y) { return self.idle().cost({x, y}); })
      .def("costs_in",
           [](Self& self, int x, int y, int width, int height) {
             return to_array(self.idle().costs_in({x, y, width, height}),
                             {std::size_t(height), std::size_t(width)});
           })
      .def("next",
           [](Self& self, int x, int y) -> nb::object {
             const std::optional<Cell> next = self.idle().next({x, y});
             return next ? nb::object(nb::make_tuple(next->x, next->y)) : nb::none();
           })
      .def("corner",
           [](Self& self, int x, int y) -> nb::object {
             const std::optional<Point> corner = self.idle().corner({x, y});
             return corner ? nb::object(nb::make_tuple(corner->x, corner->y)) : nb::none();
           })
      .def("link", [](Self& self, int x, int y) { return self.idle().link({x, y}); })
      .def("route", [](Self& self, int x, int y) { return self.idle().route({x, y}); })
      .def("steer", [](Self& self, const CellTable& cells, const Table<double>& offsets) {
        return steer_each(self.idle(), cells, offsets);
      });
  module.def("make_live_field", [](Pathfinders& finders, const nb::dict& keywords, bool backward) {
    return std::make_shared<Self>(finders, keywords, backward);
  });
}

}  // namespace

void bind_live(nb::module_& module) {
  bind_planner(module);
  bind_live_field(module);
  nb::class_<LivePath>(module, "LivePath").def("first_blocked", &LivePath::first_blocked);
  module.def("make_live_path", [](Pathfinders& finders, const CellTable& cells) {
    return LivePath(finders.first(), to_cells(cells));
  });
  module.def("make_live_path", [](Pathfinders& finders, const Route& route) {
    return LivePath(finders.first(), route);
  });
}

}  // namespace wayfield::python
