// wayfield-full.wasm has everything, though a module runs on one thread.

#include "base/parts.hpp"

const wayfield::detail::Parts wayfield::detail::kLinkedParts = kAllParts & ~kThreadsPart;
