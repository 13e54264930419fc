#pragma once

/// @file
/// The version of wayfield. A program that is written for one release builds with every later one.
/// Test these macros to learn whether a newer feature is available.

/// The first number of the version.
#define WAYFIELD_VERSION_MAJOR 1
/// The second number of the version.
#define WAYFIELD_VERSION_MINOR 0
/// The third number of the version.
#define WAYFIELD_VERSION_PATCH 0
