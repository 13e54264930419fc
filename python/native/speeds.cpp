#include "wayfield/speeds.hpp"

#include "keywords.hpp"
#include "module.hpp"

namespace wayfield::python {
namespace {

/// For a grid that is being made, whose costs are paces. Returns its usual rules.
nb::dict finish_grid(SharedGrid& shared, const nb::dict& usual, const nb::dict& keywords) {
  const LoadOptions options = to_load_options(keywords);
  Rules rules = to_rules(usual);
  Layers layers = std::move(shared.edit()).layers();
  finish_speeds(options, layers, rules);
  shared.edit() = Grid(std::move(layers));
  shared.timed = true;
  return to_keywords(timed_rules(rules));
}

}  // namespace

void bind_speeds(nb::module_& module) {
  module.def("pace_of", pace_of);
  module.def("finish_speeds", finish_grid);
  module.def("timed_rules",
             [](const nb::dict& rules) { return to_keywords(timed_rules(to_rules(rules))); });
}

}  // namespace wayfield::python
