#pragma once

#include <utility>

namespace wayfield::detail {

/// Reaches inside the public classes.
struct Access {
  template <class Public>
  static auto& inside(Public& object) {
    return object.data_;
  }
  template <class Public, class... Parts>
  static Public wrap(Parts... parts) {
    return Public(std::move(parts)...);
  }
};

}  // namespace wayfield::detail
