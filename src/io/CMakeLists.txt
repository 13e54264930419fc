wayfield_add_library(wayfield_io io)
target_link_libraries(wayfield_io PUBLIC wayfield::wayfield)
# Bad input throws, even inside a project that turns exceptions off.
target_compile_options(wayfield_io PRIVATE $<$<CXX_COMPILER_ID:GNU,Clang,AppleClang>:-fexceptions>)

# These need only the standard library.
target_sources(wayfield_io PRIVATE
  characters/alphabet.cpp
  characters/census.cpp
  characters/rows.cpp
  checksum.cpp
  formats.cpp
  formats/digits.cpp
  formats/json_rows.cpp
  formats/lay.cpp
  formats/letters.cpp
  formats/maze.cpp
  formats/moving_ai.cpp
  formats/npy.cpp
  formats/npy_header.cpp
  formats/pacman.cpp
  formats/table.cpp
  hill_climb.cpp
  index_file.cpp
  legend.cpp
  lists.cpp
  load.cpp
  meaning.cpp
  reading.cpp
  source.cpp
  text/columns.cpp
  text/encoding.cpp
  text/fields.cpp
  text/flags.cpp
  text/lines.cpp
  text/message.cpp
  text/number.cpp
  write/npy.cpp
  write/output_file.cpp
  write/text_rows.cpp)
