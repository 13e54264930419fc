#pragma once

#include <stdexcept>

namespace wayfield {

/// Bad input to a loader, a constructor or an edit. A query never throws: it ends with a status.
/// An engine built without exceptions aborts instead, so ask the class's `refusal` first.
class Error : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

}  // namespace wayfield
