// No argument and no order of calls makes the library crash.

#include "c/any_call.hpp"

namespace wayfield::test {
namespace {

using Role = Parameter::Role;

constexpr wayfield_cell kFarCell{4, 3, 0};

double doubling_rule(const wayfield_step* step, void* /*context*/) { return 2 * step->cost; }

class CMisuse : public CInterface {
 protected:
  static constexpr int kRoom = 1 << 13;  ///< Of each buffer, in the largest elements.

  CMisuse() { start_afresh(0); }

  /// Leaves a working handle of each kind.
  void start_afresh(unsigned seed) {
    random.seed(seed);
    for (void* handle : std::exchange(handles, {})) wayfield_close(handle);
    pool.clear();
    const auto keep = [&](auto* handle) {
      pool[typeid(handle)].push_back(handle);
      return handle;
    };
    auto* layers = keep(made(wayfield_layers_new));
    for (const char* side : {"width", "height"}) ok(wayfield_set_number(layers, side, 6));
    if (seed % 3 == 2) ok(wayfield_set_number(layers, "depth", 2));
    auto* options = keep(made(wayfield_load_options_new));
    ok(wayfield_set_text(options, "markers", "S"));
    auto* grid = keep(seed % 3 == 0 ? parsed(files_in_memory[0], options)
                                    : made(wayfield_grid_from_layers, layers));
    ok(wayfield_reset(options));
    auto* finder = keep(finder_on(grid, keep(moving(seed % 3 == 2 ? 6 : 4))));
    auto* query = keep(made(wayfield_query_new));
    set_cells(query, "starts", {{0, 0, 0}});
    set_cells(query, "goals", {{5, 4, 0}});
    auto* places = keep(made(wayfield_field_query_new));
    set_cells(places, "places", {{2, 2, 0}});
    auto* agents = keep(made(wayfield_agents_scatter, finder, 2, seed));
    ok(wayfield_set_number(agents, "work_limit", 0));
    const CCells starts{{0, 0, 0}, {3, 3, 0}};
    keep(made(wayfield_inspect, keep(route_of(finder, starts[0], starts[1]))));
    auto* other = keep(moving(seed % 2 == 0 ? kAnyAngle : 8));
    if (seed % 6 == 1) ok(wayfield_set_number(other, "turn_radius", 1));
    if (seed % 6 > 1) ok(wayfield_grid_add_link(grid, &starts[0], &kFarCell, 1, 0, nullptr));
    const auto* route = keep(route_of(keep(finder_on(grid, other)), starts[0], {5, 4, 0}));
    auto* parts = keep(made(wayfield_route_parts_new));
    for (const char* part : {"status", "cost", "path", "points", "breaks", "poses", "links"}) {
      set_numbers(parts, part, numbers_of(route, part));
    }
    keep(made(wayfield_find_field, finder, places));
    keep(made(wayfield_live_field_new, finder, places));
    keep(made(wayfield_search_new, finder, query, seed % 2));
    if (seed % 4 == 3) ok(wayfield_advance(handles.back(), kInfinity, nullptr));
    keep(made(wayfield_planner_new, finder));
    keep(made(wayfield_reservations_new, grid, 0));
    keep(made(wayfield_find_plan, finder, agents));
    keep(made(wayfield_fleet_new, finder, starts.data(), 2, 0));
    const auto* index = keep(made(wayfield_index_new, grid, keep(moving(8)), 1));
    const auto bytes = filled<char>(wayfield_index_encode, index);
    files_in_memory[2].assign(bytes.begin(), bytes.end());
    ok(wayfield_index_save(index, "a.index"));
    write("a.txt", files_in_memory[0]);
  }

  bool one_in(unsigned times) { return random() % times == 0; }
  auto any_of(const auto& items) { return *(std::begin(items) + random() % std::size(items)); }

  double any_whole() {
    return one_in(8) ? any_of(std::array{-1, INT_MIN, INT_MAX, 360}) : int(random() % 7);
  }
  double any_real() {
    if (one_in(4)) return any_of(Numbers{NAN, kInfinity, -kInfinity, 1e300, 1e-300, -1, 0.5, 4e15});
    return one_in(6) ? any_of(Numbers{8, 16, 26, 90, 360}) : double(random() % 5);
  }

  const char* any_text(const AnyFunction& function, std::size_t at, void* handle) {
    static const std::vector<const char*> kWords{
        "",         "none",    "any",     "always", "tobler",  "astar", "stay",    "odd-r",
        "xy",       "S",       "cell",    "map",    "walls",   "costs", "heights", "classes",
        "friction", "one_way", "charges", "name",   "default", "json",  "csv",     "a.json",
        "a.index",  "a.txt",   "2,1",     "4",      "\xFF`x`"};
    const bool sets = function.name.starts_with("wayfield_set_");
    const bool names = sets || function.name.starts_with("wayfield_get_") ||
                       function.name.starts_with("wayfield_rules_");
    if (!names || at != 1 || one_in(20)) return any_of(kWords);
    const auto code =
        sets ? wayfield_set_number(handle, "?", 0) : wayfield_get_number(handle, "?", nullptr);
    const auto known =
        code == WAYFIELD_ERROR_ARGUMENT ? names_after(code) : std::vector<std::string>();
    return (property = known.empty() ? "" : any_of(known)).c_str();
  }

  /// Sets `size` to a count that suits the data.
  void* any_data(const Parameter& parameter, std::size_t at, int& size) {
    size = int(random() % 4);
    if (parameter.type == typeid(void) && at < 2) {
      std::string& file = files_in_memory[random() % files_in_memory.size()];
      size = int(file.size());
      return file.data();
    }
    if (parameter.type == typeid(void)) {
      size = any_of(std::array{0, 1, 2, 3, 4, 6, 7, 8, 36, 72});
      for (int i = 0; i < size; ++i) reals[i] = one_in(size) ? any_real() : double(random() % 3);
      return reals.data();
    }
    if (parameter.type == typeid(std::uint8_t)) return walls.data();
    auto& numbers = wholes[at];
    const bool are_cells = parameter.type == typeid(wayfield_cell);
    for (std::size_t i = 0; i < numbers.size(); ++i) {
      const bool is_z = are_cells && i % 3 == 2;
      numbers[i] = one_in(100) ? int(any_whole()) : is_z ? one_in(20) : int(random() % 6);
    }
    return numbers.data();
  }

  /// The handles are open, and of the right kinds.
  std::vector<Argument> arguments_for(const AnyFunction& function) {
    std::vector<Argument> all;
    int size = 0;
    for (const Parameter& parameter : function.parameters) {
      const std::size_t at = all.size();
      auto& [pointer, number] = all.emplace_back();
      switch (parameter.role) {
        case Role::handle:
          pointer = any_of(parameter.type == typeid(void) ? handles : pool.at(parameter.type));
          break;
        case Role::made:
          pointer = &new_handle;
          break;
        case Role::text:
          pointer = const_cast<char*>(any_text(function, at, all[0].pointer));
          break;
        case Role::data:
          pointer = any_data(parameter, at, size);
          break;
        case Role::buffer:
          pointer = buffers[at].data();
          size = one_in(4) ? int(random() % 4) : kRoom;
          break;
        case Role::size:
          number = size;
          break;
        case Role::whole:
          number = any_whole();
          break;
        case Role::real:
          number = any_real();
          break;
        case Role::step_rule:
          pointer = reinterpret_cast<void*>(doubling_rule);
          break;
      }
    }
    return all;
  }

  wayfield_code call(const AnyFunction& function, const std::vector<Argument>& arguments) {
    if (function.name == "wayfield_find_plan") {  // Or it might plan for ever.
      wayfield_set_number(arguments[1].pointer, "time_limit", 0.002);
    }
    new_handle = this;
    const wayfield_code code = function.call(arguments.data());
    EXPECT_LE(code, WAYFIELD_ERROR_CAPACITY) << function.name << ": " << wayfield_error_message();
    if (arguments.back().pointer != &new_handle) return code;
    if (code != WAYFIELD_OK) {
      EXPECT_EQ(new_handle, nullptr) << function.name;
    } else if (new_handle != nullptr) {
      handles.push_back(new_handle);
      pool[function.parameters.back().type].push_back(new_handle);
    }
    return code;
  }

  /// Calls `check(function, position)` for each parameter that has this role.
  void for_each_parameter(Role role, const auto& check) {
    for (const AnyFunction& function : functions) {
      for (std::size_t at = 0; at < function.parameters.size(); ++at) {
        SCOPED_TRACE(function.name + ", argument " + std::to_string(at));
        if (function.parameters[at].role == role) check(function, at);
      }
    }
  }

  wayfield_code call_with(const AnyFunction& function, std::size_t at, Argument argument) {
    std::vector<Argument> arguments = arguments_for(function);
    arguments[at] = argument;
    return call(function, arguments);
  }

  const std::vector<AnyFunction> functions = all_functions();
  std::mt19937 random;
  std::map<std::type_index, std::vector<void*>> pool;
  std::array<std::string, 3> files_in_memory{"S.....\n.#....\n......\n......\n.....E\n....#.\n",
                                             "from_x,from_y,to_x,to_y\n0,0,2,0\n3,3,0,2\n"};
  std::string property;
  std::vector<std::uint8_t> walls = std::vector<std::uint8_t>(360 * 360);
  std::array<double, 72> reals{};
  std::array<std::array<int, 36>, 8> wholes{};
  std::vector<std::vector<wayfield_event>> buffers{8, std::vector<wayfield_event>(kRoom)};
  void* new_handle = nullptr;
};

TEST_F(CMisuse, EveryFunctionRefusesABadHandle) {
  wayfield_query* closed = made(wayfield_query_new);
  ok(wayfield_close(closed));
  handles.pop_back();
  int checked = 0;
  for_each_parameter(Role::handle, [&](const AnyFunction& function, std::size_t at) {
    const std::type_index type = function.parameters[at].type;
    std::vector<void*> bad{closed, &checked};
    for (const auto& [kind, open] : pool) {
      if (kind != type && type != typeid(void)) bad.push_back(open[0]);
    }
    const bool may_be_null =
        function.name == "wayfield_close" ||
        (at > 0 && (type == typeid(wayfield_rules*) || type == typeid(wayfield_load_options*) ||
                    type == typeid(wayfield_reservations*))) ||
        (at == 3 && type == typeid(wayfield_query*));
    if (!may_be_null) bad.push_back(nullptr);
    for (void* handle : bad) refused(call_with(function, at, {handle}), WAYFIELD_ERROR_HANDLE);
    ++checked;
  });
  EXPECT_GT(checked, 90);
}

TEST_F(CMisuse, EveryFunctionRefusesNanANegativeSizeAndAMissingPointer) {
  const auto never_takes = [&](const AnyFunction& function, std::size_t at, Argument argument) {
    for (int i = 0; i < 20; ++i) EXPECT_NE(call_with(function, at, argument), WAYFIELD_OK);
  };
  for_each_parameter(Role::real, [&](const AnyFunction& function, std::size_t at) {
    // In a layer, NaN blocks a cell.
    if (function.name == "wayfield_grid_set" || function.name == "wayfield_grid_fill") return;
    never_takes(function, at, {.number = NAN});
  });
  for_each_parameter(Role::made, [&](auto& function, auto at) { never_takes(function, at, {}); });
  for_each_parameter(Role::size, [&](const AnyFunction& function, std::size_t at) {
    never_takes(function, at, {.number = -1});
    never_takes(function, at, {.number = INT_MIN});
    std::vector<Argument> arguments = arguments_for(function);
    arguments[at - 1] = {};
    arguments[at] = {.number = INT_MAX};
    EXPECT_NE(call(function, arguments), WAYFIELD_OK);
  });
  wayfield_grid* grid = nullptr;
  const std::uint8_t one_wall = 1;
  refused(wayfield_grid_new(INT_MAX, INT_MAX, &one_wall, &grid));
  refused(wayfield_grid_new(1'000'000, 1'000'000, &one_wall, &grid));
}

TEST_F(CMisuse, RandomCallsNeverCrash) {
  const char* const factor = std::getenv("WAYFIELD_SOAK");
  const double seeds = std::max(6.0, 18 * (factor != nullptr ? std::atof(factor) : 1));
  for (unsigned seed = 0; seed < seeds; ++seed) {
    SCOPED_TRACE(seed);
    start_afresh(seed);
    for (int step = 0; step < 2000; ++step) {
      // Options are set most often, so that the other calls meet many of them.
      const AnyFunction& function = functions[random() % (one_in(3) ? 5 : functions.size())];
      if (function.name == "wayfield_close" && !one_in(30)) continue;
      std::vector<Argument> arguments = arguments_for(function);
      if (one_in(8)) arguments[random() % arguments.size()].pointer = nullptr;
      call(function, arguments);
    }
  }
}

// Otherwise the other tests might meet nothing but the first refusal of each.
TEST_F(CMisuse, TheRandomArgumentsSometimesSuitEachFunction) {
  for (const AnyFunction& function : functions) {
    bool worked = false;
    for (unsigned tries = 0; !worked && tries < 20'000; ++tries) {
      if (tries % 500 == 499) start_afresh(tries / 500);
      worked = call(function, arguments_for(function)) == WAYFIELD_OK;
    }
    EXPECT_TRUE(worked) << function.name;
    if (function.name == "wayfield_close") start_afresh(0);
  }
}

}  // namespace
}  // namespace wayfield::test
