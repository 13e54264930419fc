#include "commands/commands.hpp"
#include "terminal/console.hpp"
#include "terminal/interrupt.hpp"

#ifdef __GLIBC__
#include <malloc.h>
#endif

namespace {

/// Each stage of a short run frees about what the next one needs. Given back to the system, that
/// memory would cost a fault for each page again.
void keep_freed_memory() {
#ifdef __GLIBC__
  mallopt(M_MMAP_THRESHOLD, 1 << 20);
  mallopt(M_TRIM_THRESHOLD, 8 << 20);
#endif
}

}  // namespace

int main(int argc, char** argv) {
  keep_freed_memory();
  wayfield::cli::handle_interrupts();
  wayfield::cli::buffer_results();
  return wayfield::cli::Flags::main(argc, argv, wayfield::cli::program());
}
