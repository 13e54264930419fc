// Prints the cost of the route in a map file, from the start that it marks to its goal.
//
//   cc route.c $(pkg-config --cflags --libs wayfield) -o route
//   ./route ../maze.txt

#include <stdio.h>
#include <stdlib.h>
#include <wayfield.h>

#ifdef _WIN32
#include <windows.h>

// wayfield takes the names of files as UTF-8, and on Windows `argv` is in another code page.
static const char* first_argument(char** argv) {
  static char name[4096];
  int count = 0;
  wchar_t** words = CommandLineToArgvW(GetCommandLineW(), &count);
  const int size = WideCharToMultiByte(CP_UTF8, 0, words[1], -1, name, sizeof name, NULL, NULL);
  LocalFree(words);
  return size > 0 ? name : argv[1];
}
#else
static const char* first_argument(char** argv) { return argv[1]; }
#endif

static void fail(const char* message) {
  fprintf(stderr, "route: %s\n", message);
  exit(EXIT_FAILURE);
}

static void check(wayfield_code code) {
  if (code != WAYFIELD_OK) fail(wayfield_error_message());
}

// A map may mark several starts or goals, so this asks how many there are before it reads them.
static void copy_cells(const wayfield_grid* map, const char* name, wayfield_query* query) {
  int32_t count = 0;
  check(wayfield_get_cells(map, name, NULL, 0, &count));
  if (count == 0) fail("the map must mark a start and a goal");
  wayfield_cell* cells = malloc((size_t)count * sizeof *cells);
  if (cells == NULL) fail("there is not enough memory");
  check(wayfield_get_cells(map, name, cells, count, &count));
  check(wayfield_set_cells(query, name, cells, count));
  free(cells);
}

int main(int argc, char** argv) {
  if (argc != 2) fail("give the name of one map file");

  wayfield_grid* map = NULL;
  wayfield_pathfinder* pathfinder = NULL;
  wayfield_query* query = NULL;
  check(wayfield_map_load(first_argument(argv), NULL, &map));
  check(wayfield_pathfinder_new(map, NULL, &pathfinder));  // NULL: the map's usual rules.
  check(wayfield_query_new(&query));
  copy_cells(map, "starts", query);
  copy_cells(map, "goals", query);

  wayfield_path path;
  check(wayfield_find_path(pathfinder, NULL, NULL, query, NULL, 0, &path));
  if (path.status == WAYFIELD_FOUND) {
    printf("%.15g\n", path.cost);
  } else {
    char reason[1000];
    check(wayfield_why_no_route(pathfinder, query, path.status, reason, sizeof reason, NULL));
    fprintf(stderr, "route: %s\n", reason);
  }

  wayfield_close(query);
  wayfield_close(pathfinder);
  wayfield_close(map);
  return path.status == WAYFIELD_FOUND ? EXIT_SUCCESS : EXIT_FAILURE;
}
