# Pictures are part of wayfield::io, and need only the standard library until they are saved.
target_sources(wayfield_io PRIVATE vehicle.cpp)
# The playground draws for itself, and asks only for a vehicle's footprints.
if(EMSCRIPTEN AND PROJECT_IS_TOP_LEVEL)
  return()
endif()
target_sources(wayfield_io PRIVATE
  canvas.cpp
  characters.cpp
  chart.cpp
  colour.cpp
  coordinates.cpp
  facet.cpp
  geometry.cpp
  glyphs.cpp
  ground.cpp
  heading.cpp
  key.cpp
  marks.cpp
  overlay.cpp
  panel.cpp
  pictures.cpp
  plane.cpp
  projections.cpp
  relief.cpp
  scale.cpp
  scene.cpp
  shapes.cpp
  sheet.cpp
  sites.cpp
  sketch.cpp
  stairs.cpp
  steps.cpp
  terminal.cpp
  text.cpp
  view.cpp)
