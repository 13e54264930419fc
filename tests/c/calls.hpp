#pragma once

// Short ways to use wayfield.h, which fail the test if a call does.

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <random>
#include <string>
#include <vector>

#include "support/scratch.hpp"
#include "wayfield.h"
#include "wayfield/wayfield.hpp"

inline bool operator==(wayfield_cell one, wayfield_cell other) {
  return one.x == other.x && one.y == other.y && one.z == other.z;
}

namespace wayfield::test {

using CCells = std::vector<wayfield_cell>;
using Numbers = std::vector<double>;

inline void ok(wayfield_code code) {
  if (code != WAYFIELD_OK) throw std::runtime_error(wayfield_error_message());
}

/// The message of a call that must end with this code.
inline std::string refused(wayfield_code code, wayfield_code expected = WAYFIELD_ERROR_ARGUMENT) {
  EXPECT_EQ(code, expected) << wayfield_error_message();
  return wayfield_error_message();
}

/// Closes the handles of a test, and checks that the library then holds none.
class CInterface : public testing::InScratchFolder {
 protected:
  ~CInterface() override {
    for (void* handle : handles) wayfield_close(handle);
    EXPECT_EQ(wayfield_open_handles(), 0);
  }

  /// Calls a function whose last argument gets a new handle.
  template <class... Parameters>
  auto made(wayfield_code (*function)(Parameters...), auto... arguments) {
    std::remove_pointer_t<typename decltype((std::type_identity<Parameters>(), ...))::type> handle;
    ok(function(arguments..., &handle));
    handles.push_back(handle);
    return handle;
  }

  wayfield_grid* open_grid(int width, int height) {
    return made(wayfield_grid_new, width, height, nullptr);
  }
  wayfield_grid* parsed(const std::string& text, const wayfield_load_options* options = nullptr) {
    return made(wayfield_map_parse, text.data(), int(text.size()), nullptr, options);
  }
  wayfield_rules* moving(double moves) {
    wayfield_rules* rules = made(wayfield_rules_new);
    ok(wayfield_set_number(rules, "moves", moves));
    return rules;
  }
  wayfield_pathfinder* finder_on(const wayfield_grid* grid, const wayfield_rules* rules = nullptr) {
    return made(wayfield_pathfinder_new, grid, rules);
  }
  wayfield_route* route_of(wayfield_pathfinder* finder, wayfield_cell start, wayfield_cell goal,
                           const wayfield_query* query = nullptr) {
    return made(wayfield_find_route, finder, &start, &goal, query);
  }

  std::vector<void*> handles;
};

inline void set_cells(void* handle, const char* name, const CCells& cells) {
  ok(wayfield_set_cells(handle, name, cells.data(), int(cells.size())));
}

inline void set_numbers(void* handle, const char* name, const Numbers& values) {
  ok(wayfield_set_array(handle, name, WAYFIELD_FLOAT64, values.data(), int(values.size())));
}

/// What a function writes to a buffer, after it was asked for the count.
template <class T>
std::vector<T> filled(auto function, auto... arguments) {
  int count = -1;
  ok(function(arguments..., nullptr, 0, &count));
  std::vector<T> items(count);
  ok(function(arguments..., items.data(), count, nullptr));
  return items;
}

inline std::string text_from(auto function, auto... arguments) {
  return filled<char>(function, arguments...).data();
}

inline double number_of(const void* handle, const char* name) {
  double value = -1;
  ok(wayfield_get_number(handle, name, &value));
  return value;
}
inline std::string text_of(const void* handle, const char* name) {
  return text_from(wayfield_get_text, handle, name);
}
inline CCells cells_of(const void* handle, const char* name) {
  return filled<wayfield_cell>(wayfield_get_cells, handle, name);
}
inline Numbers numbers_of(const void* handle, const char* name) {
  return filled<double>(wayfield_get_array, handle, name, WAYFIELD_FLOAT64);
}

inline CCells c_cells(const Grid& grid, std::span<const Cell> cells) {
  CCells all;
  for (const auto [x, y, z] : grid.voxels(cells)) all.push_back({x, y, z});
  return all;
}

/// The names in the error that an unknown one gives.
inline std::vector<std::string> names_after(wayfield_code code) {
  const std::string message = refused(code);
  std::vector<std::string> names;
  for (std::size_t at = message.find(": "); at != std::string::npos;) {
    const std::size_t next = message.find(", ", at + 2);
    names.push_back(message.substr(at + 2, next - at - 2));
    at = next;
  }
  return names;
}

}  // namespace wayfield::test
