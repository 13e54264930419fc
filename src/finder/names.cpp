#include "wayfield/query.hpp"
#include "wayfield/route.hpp"

namespace wayfield {

std::string_view name(Algorithm algorithm) {
  switch (algorithm) {
    case Algorithm::automatic:
      return "auto";
    case Algorithm::bfs:
      return "bfs";
    case Algorithm::dijkstra:
      return "dijkstra";
    case Algorithm::astar:
      return "astar";
    case Algorithm::jps:
      return "jps";
    case Algorithm::index:
      return "index";
  }
  return {};
}

std::string_view name(Status status) {
  switch (status) {
    case Status::found:
      return "found";
    case Status::closest:
      return "closest";
    case Status::unreachable:
      return "unreachable";
    case Status::beyond_max_cost:
      return "beyond_max_cost";
    case Status::start_blocked:
      return "start_blocked";
    case Status::goal_blocked:
      return "goal_blocked";
    case Status::out_of_bounds:
      return "out_of_bounds";
    case Status::invalid_query:
      return "invalid_query";
    case Status::unsupported:
      return "unsupported";
    case Status::stale:
      return "stale";
    case Status::cancelled:
      return "cancelled";
    case Status::out_of_memory:
      return "out_of_memory";
  }
  return {};
}

}  // namespace wayfield
