#pragma once

#include <fstream>
#include <string>

#ifdef __GLIBC__
#include <malloc.h>
#endif

namespace wayfield::bench {

/// How far the process's memory has risen at its peak since this was made. Only Linux tells.
class PeakMemory {
 public:
  PeakMemory() {
#ifdef __GLIBC__
    // Else what earlier contests have freed would be used again, and go uncounted.
    malloc_trim(0);
#endif
    std::ofstream("/proc/self/clear_refs") << "5";
    before_ = figure("VmRSS:");
  }

  /// 0 on another system.
  [[nodiscard]] double bytes() const { return figure("VmHWM:") - before_; }

 private:
  static double figure(const std::string& name) {
    std::ifstream status("/proc/self/status");
    std::string word;
    while (status >> word && word != name) continue;
    double kilobytes = 0;
    status >> kilobytes;
    return 1024 * kilobytes;
  }

  double before_ = 0;
};

}  // namespace wayfield::bench
