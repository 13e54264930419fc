#pragma once

// A program written against one release builds against every later one. These tell whether
// something that came later is there.
#define WAYFIELD_VERSION_MAJOR 1
#define WAYFIELD_VERSION_MINOR 0
#define WAYFIELD_VERSION_PATCH 0
