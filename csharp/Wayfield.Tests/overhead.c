// Makes the calls of Overhead.cs from C. Each figure is the best of many short rounds.

#include <stdio.h>
#include <stdlib.h>
#include <time.h>
#include <wayfield.h>

enum { kCalls = 2000, kRounds = 200 };

static wayfield_pathfinder* finder;
static wayfield_query* options;
static wayfield_field* field;

static void check(wayfield_code code) {
  if (code == WAYFIELD_OK) return;
  fprintf(stderr, "%s\n", wayfield_error_message());
  exit(EXIT_FAILURE);
}

static void route(const wayfield_query* query) {
  const wayfield_cell start = {0, 0, 0};
  const wayfield_cell goal = {3, 2, 0};
  wayfield_cell cells[64];
  wayfield_path path;
  check(wayfield_find_path(finder, &start, &goal, query, cells, 64, &path));
}

static void plain_route(void) { route(NULL); }
static void route_with_option(void) { route(options); }

static void lookup(void) {
  const wayfield_cell cell = {1, 1, 0};
  wayfield_field_cell answer;
  check(wayfield_field_get(field, &cell, &answer));
}

static double nanoseconds(void) {
  struct timespec now;
  timespec_get(&now, TIME_UTC);
  return (double)(now.tv_sec % 100000) * 1e9 + (double)now.tv_nsec;
}

static void print_time(const char* name, void (*call)(void)) {
  double best = 1e18;
  for (int round = 0; round < kRounds; ++round) {
    const double start = nanoseconds();
    for (int i = 0; i < kCalls; ++i) call();
    const double taken = nanoseconds() - start;
    if (taken > 0 && taken < best) best = taken;
  }
  printf("C: %s: %.0f ns\n", name, best / kCalls);
}

int main(void) {
  const wayfield_cell corner = {7, 7, 0};
  wayfield_grid* grid = NULL;
  wayfield_field_query* places = NULL;
  check(wayfield_grid_new(8, 8, NULL, &grid));
  check(wayfield_pathfinder_new(grid, NULL, &finder));
  check(wayfield_query_new(&options));
  check(wayfield_set_number(options, "closest", 1));
  check(wayfield_field_query_new(&places));
  check(wayfield_set_cells(places, "places", &corner, 1));
  check(wayfield_find_field(finder, places, &field));
  print_time("route of 3 steps", plain_route);
  print_time("the same with an option", route_with_option);
  print_time("field lookup", lookup);
  return EXIT_SUCCESS;
}
