# Pictures are part of wayfield::io, and need only the standard library until they are saved.
target_sources(wayfield_io PRIVATE
  canvas.cpp
  colour.cpp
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
  sheet.cpp
  steps.cpp
  text.cpp
  view.cpp)
