#pragma once

namespace wayfield::detail {

/// Marks work that a fork must not cut off. It waits while a fork is under way, and may nest.
class Unforked {
 public:
  Unforked();
  Unforked(const Unforked&) = delete;
  Unforked& operator=(const Unforked&) = delete;
  ~Unforked();
};

}  // namespace wayfield::detail
