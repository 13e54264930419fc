# Pictures are part of wayfield::io, and need only the standard library until they are saved.
target_sources(wayfield_io PRIVATE
  canvas.cpp
  characters.cpp
  chart.cpp
  colour.cpp
  coordinates.cpp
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
  relief.cpp
  scale.cpp
  shapes.cpp
  sheet.cpp
  sites.cpp
  sketch.cpp
  steps.cpp
  terminal.cpp
  text.cpp
  vehicle.cpp
  view.cpp)
