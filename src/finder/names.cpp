#include "wayfield/names.hpp"

namespace wayfield {
namespace {

template <class Enum>
std::string_view listed_name(Enum value) {
  return std::size_t(value) < kNames<Enum>.size() ? kNames<Enum>[std::size_t(value)] : "";
}

}  // namespace

std::string_view name(Algorithm algorithm) {
  return algorithm == Algorithm::index ? "index" : listed_name(algorithm);
}

std::string_view name(Status status) { return listed_name(status); }

}  // namespace wayfield
