#pragma once

namespace wayfield::cli {

/// Sets up the allocator for a short life, in which page faults would take a third of the time.
/// Call it first, before there are threads.
void prepare_heap();

}  // namespace wayfield::cli
