#include "index/index_object.hpp"

namespace wayfield::c {

IndexObject::IndexObject(const GridObject& its_grid, Index its_index,
                         std::vector<std::string> notes)
    : Object(kNoun), index(std::move(its_index)), warnings(std::move(notes)) {
  grid = share(its_grid);
  rules = std::make_shared<const Rules>(index.rules());
}

void IndexObject::properties(Properties& each) {
  each.result("bytes", index.bytes());
  each.result("outdated", index.outdated());
  each.result("warnings", warnings);
}

}  // namespace wayfield::c

using namespace wayfield;
using namespace wayfield::c;

wayfield_code wayfield_index_new(const wayfield_grid* grid, const wayfield_rules* rules,
                                 int32_t threads, wayfield_index** index) {
  return make(index, grid, maybe(rules))([&](const GridObject& own, const RulesObject* given) {
    const Work work{unsigned(whole(threads, "threads", 0, INT32_MAX))};
    return std::make_shared<IndexObject>(
        own, Index::build(own.map.grid, rules_on(own, given), work).value());
  });
}

wayfield_code wayfield_pathfinder_from_index(const wayfield_index* index,
                                             wayfield_pathfinder** pathfinder) {
  return make(pathfinder, index)([](const IndexObject& own) {
    return std::make_shared<PathfinderObject>(*own.grid, Pathfinder(own.index));
  });
}
