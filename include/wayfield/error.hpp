#pragma once

/// @file
/// The exception that wayfield throws.

#include <stdexcept>

namespace wayfield {

/// Thrown for bad input to a loader, a constructor or an edit. A query does not throw; its answer
/// has a `Status` instead. An engine that is built without exceptions aborts on bad input, so call
/// the class's `refusal` first.
class Error : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

}  // namespace wayfield
