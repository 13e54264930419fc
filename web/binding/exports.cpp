#include <emscripten/bind.h>

#include <exception>
#include <new>

#include "io/text/flags.hpp"
#include "rules.hpp"
#include "session.hpp"

namespace wayfield::web {
namespace {

val error(const std::string& message) { return val::global("Error").new_(message); }

/// A method that returns a JavaScript `Error`, worded as the command would, in place of throwing.
template <auto kMethod, class... Arguments>
val guarded(Session& session, Arguments... arguments) {
  try {
    return (session.*kMethod)(arguments...);
  } catch (const std::bad_alloc&) {
    return error("the page is out of memory. Use the command");
  } catch (const std::exception& problem) {
    return error(io::in_flags(problem.what()));
  }
}

}  // namespace

EMSCRIPTEN_BINDINGS(wayfield) {
  emscripten::function("ruleTable", &rule_table);
  emscripten::class_<Session>("Session")
      .constructor()
      .function("open", &guarded<&Session::open, std::string, std::string, val>)
      .function("pixels", &guarded<&Session::pixels, std::string, std::string>)
      .function("edit", &guarded<&Session::edit, val>)
      .function("setRules", &guarded<&Session::set_rules, val>)
      .function("agent", &guarded<&Session::agent>)
      .function("check", &guarded<&Session::check, val>)
      .function("begin", &guarded<&Session::begin, val, bool>)
      .function("advance", &guarded<&Session::advance, unsigned>)
      .function("route", &guarded<&Session::route, val>)
      .function("whyNoRoute", &guarded<&Session::why_no_route, val, std::string>)
      .function("fieldTo", &guarded<&Session::field_to, val>)
      .function("plan", &guarded<&Session::plan, val>)
      .function("planFile", &guarded<&Session::write_plan, val, std::string>)
      .function("readAgents", &guarded<&Session::read_agents, std::string, std::string>)
      .function("scatter", &guarded<&Session::scatter, unsigned, unsigned>);
}

}  // namespace wayfield::web
