#include "files/inputs.hpp"
#include "index/index_object.hpp"
#include "wayfield/io.hpp"

using namespace wayfield;
using namespace wayfield::c;

namespace {

std::shared_ptr<IndexObject> loaded_on(const GridObject& grid, LoadedIndex loaded) {
  return std::make_shared<IndexObject>(grid, std::move(loaded.index), std::move(loaded.warnings));
}

}  // namespace

wayfield_code wayfield_index_save(const wayfield_index* index, const char* path) {
  return with(index)(
      [&](const IndexObject& own) { save_index(own.index, path_of(text_of(path, "path"))); });
}

wayfield_code wayfield_index_load(const char* path, const wayfield_grid* grid,
                                  const wayfield_rules* rules, wayfield_index** index) {
  return make(index, grid, maybe(rules))([&](const GridObject& own, const RulesObject* given) {
    return loaded_on(
        own, load_index(path_of(text_of(path, "path")), own.map.grid, rules_on(own, given)));
  });
}

wayfield_code wayfield_index_encode(const wayfield_index* index, void* bytes, int32_t capacity,
                                    int32_t* count) {
  return with(index)([&](const IndexObject& own) {
    Room{bytes, capacity, count}.put_bytes(encode_index(own.index));
  });
}

wayfield_code wayfield_index_parse(const void* bytes, int32_t count, const wayfield_grid* grid,
                                   const wayfield_rules* rules, wayfield_index** index) {
  return make(index, grid, maybe(rules))([&](const GridObject& own, const RulesObject* given) {
    return loaded_on(own, parse_index(bytes_of(bytes, count), own.map.grid, rules_on(own, given)));
  });
}
