# It has no public header, so it is part of the command and is not installed.
find_package(fmt REQUIRED)

add_library(wayfield_draw STATIC
  canvas.cpp
  colour.cpp
  field_picture.cpp
  glyphs.cpp
  ground.cpp
  key.cpp
  marks.cpp
  plane.cpp
  png.cpp
  relief.cpp
  route_picture.cpp
  scale.cpp
  sheet.cpp
  text.cpp
  view.cpp)
target_include_directories(wayfield_draw PRIVATE ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(wayfield_draw PUBLIC wayfield::io PRIVATE fmt::fmt)
