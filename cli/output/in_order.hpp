#pragma once

#include <exception>
#include <map>
#include <mutex>
#include <string>
#include <string_view>

namespace wayfield::cli {

/// Prints numbered texts in order from 0, whichever thread hands them over and when.
/// Only those that come before their turn are kept.
class InOrder {
 public:
  /// After a failure it drops everything, and `rethrow` tells why.
  void put(std::size_t number, std::string_view text) noexcept;
  void fail(std::exception_ptr error) noexcept;
  /// Call it while no thread is putting.
  void rethrow() const;

 private:
  std::mutex mutex_;
  std::size_t next_ = 0;
  std::map<std::size_t, std::string> early_;
  std::exception_ptr error_;
};

}  // namespace wayfield::cli
