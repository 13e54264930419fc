if(NOT WAYFIELD_BUNDLE)
  find_package(CLI11 REQUIRED)
  find_package(fmt REQUIRED)
  find_package(nlohmann_json REQUIRED)
endif()

# All but main, since the program that writes the manual page needs it too.
add_library(wayfield_cli OBJECT
  commands/batch.cpp
  commands/commands.cpp
  commands/compare.cpp
  commands/corridor.cpp
  commands/field.cpp
  commands/fleet.cpp
  commands/index.cpp
  commands/info.cpp
  commands/matrix.cpp
  commands/network.cpp
  commands/route.cpp
  commands/routes.cpp
  commands/solve.cpp
  flags/amount_flags.cpp
  flags/flags.cpp
  flags/help.cpp
  flags/index_flag.cpp
  flags/map_flags.cpp
  flags/place_flags.cpp
  flags/query_flags.cpp
  flags/rule_flags.cpp
  flags/time_flags.cpp
  flags/words.cpp
  output/answer_files.cpp
  output/area_outputs.cpp
  output/batch_rows.cpp
  output/in_order.cpp
  output/map_facts.cpp
  output/matrix_files.cpp
  output/outputs.cpp
  output/place_table.cpp
  output/plan_text.cpp
  output/route_outputs.cpp
  output/route_text.cpp
  output/status.cpp
  output/summary.cpp
  output/watched_route.cpp
  terminal/console.cpp
  terminal/interrupt.cpp
  terminal/progress.cpp
  terminal/${WAYFIELD_SYSTEM}.cpp)
target_include_directories(wayfield_cli PUBLIC . ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(wayfield_cli PUBLIC wayfield::io CLI11::CLI11 fmt::fmt
                                          nlohmann_json::nlohmann_json)
target_compile_definitions(wayfield_cli PRIVATE WAYFIELD_VERSION="${PROJECT_VERSION}")

add_executable(wayfield_command main.cpp)
set_target_properties(wayfield_command PROPERTIES OUTPUT_NAME wayfield)
target_link_libraries(wayfield_command PRIVATE wayfield_cli)
# Each shared library costs start-up time, so load only those in use.
target_link_options(wayfield_command PRIVATE $<$<PLATFORM_ID:Linux>:LINKER:--as-needed>)

add_subdirectory(manual)
