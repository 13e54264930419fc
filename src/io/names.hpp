#pragma once

#include <type_traits>

#include "wayfield/io.hpp"

namespace wayfield::io {

using wayfield::kNames;

/// Calls `visit(name, member)` for each rule that has a single value.
template <class MaybeConst, class Visit>
void for_each_rule(MaybeConst& rules, const Visit& visit) {
  wayfield::for_each_rule(rules, [&]<class T>(const RuleInfo& info, T& member) {
    if constexpr (!std::is_same_v<std::remove_const_t<T>, std::vector<Leap>>) {
      visit(info.name, member);
    }
  });
}

}  // namespace wayfield::io
