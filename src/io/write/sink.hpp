#pragma once

#include <string>
#include <string_view>

namespace wayfield::io {

/// Takes the bytes of a file, in order.
class Sink {
 public:
  virtual void write(std::string_view bytes) = 0;

 protected:
  ~Sink() = default;
};

struct MemorySink final : Sink {
  void write(std::string_view bytes) override { content += bytes; }

  std::string content;
};

}  // namespace wayfield::io
