#include "output/status.hpp"

#include <new>

#include "io/text/message.hpp"
#include "wayfield/error.hpp"

namespace wayfield::cli {

void require_answer(Status status) {
  if (status == Status::out_of_memory) throw std::bad_alloc();
  if (status == Status::invalid_query || status == Status::unsupported ||
      status == Status::cancelled || status == Status::stale) {
    throw Error(io::concat("the query cannot be answered under these rules (", name(status), ")"));
  }
}

}  // namespace wayfield::cli
