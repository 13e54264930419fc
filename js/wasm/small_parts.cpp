// What wayfield.wasm has besides the core of the engine.

#include "base/parts.hpp"

const wayfield::detail::Parts wayfield::detail::kLinkedParts = kHierarchyPart;
