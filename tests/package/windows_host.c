// Uses wayfield.dll as a game engine does: it loads the DLL while it runs, calls it on threads of
// its own that have small stacks, and unloads it. Its code page is not UTF-8.

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <wayfield.h>
#include <windows.h>

enum { THREADS = 4, STACK_BYTES = 256 * 1024 };

static HMODULE library;
#define CALL(function) ((__typeof__(function)*)(void (*)(void))GetProcAddress(library, #function))
#define EXPECT(condition) expect(condition, #condition)

static void expect(int holds, const char* condition) {
  if (holds) return;
  fprintf(stderr, "%s is false; the message is: %s\n", condition, CALL(wayfield_error_message)());
  exit(EXIT_FAILURE);
}

static DWORD WINAPI play(void* script) {
  char map_name[200], index_name[200], route_name[200], missing[200];
  sprintf(map_name, "%s/%s.txt", (char*)script, (char*)script);
  sprintf(index_name, "%s\\%s.index", (char*)script, (char*)script);
  sprintf(route_name, "%s\\%s.json", (char*)script, (char*)script);
  sprintf(missing, "%s.map", (char*)script);

  wayfield_grid* map;
  wayfield_pathfinder* pathfinder;
  wayfield_index* index;
  wayfield_route* route;
  const wayfield_cell start = {2, 2, 0}, goal = {36, 26, 0};
  EXPECT(CALL(wayfield_map_load)(missing, NULL, &map) == WAYFIELD_ERROR_ARGUMENT);
  Sleep(20);  // The other threads fail meanwhile, with other messages.
  EXPECT(strstr(CALL(wayfield_error_message)(), missing) != NULL);
  EXPECT(CALL(wayfield_map_load)("caf\xe9.txt", NULL, &map) == WAYFIELD_ERROR_ARGUMENT);
  EXPECT(strstr(CALL(wayfield_error_message)(), "must be UTF-8") != NULL);

  EXPECT(CALL(wayfield_map_load)(map_name, NULL, &map) == WAYFIELD_OK);
  EXPECT(CALL(wayfield_pathfinder_new)(map, NULL, &pathfinder) == WAYFIELD_OK);
  EXPECT(CALL(wayfield_find_route)(pathfinder, &start, &goal, NULL, &route) == WAYFIELD_OK);
  EXPECT(CALL(wayfield_save)(route, route_name) == WAYFIELD_OK);
  EXPECT(CALL(wayfield_index_load)(index_name, map, NULL, &index) == WAYFIELD_OK);
  EXPECT(CALL(wayfield_index_save)(index, index_name) == WAYFIELD_OK);
  void* handles[] = {map, pathfinder, index, route};
  for (int i = 0; i < 4; ++i) EXPECT(CALL(wayfield_close)(handles[i]) == WAYFIELD_OK);
  return 0;
}

int main(void) {
  char* scripts[THREADS] = {"карта", "地图", "خريطة", "🗺 😀"};
  for (int round = 0; round < 2; ++round) {
    library = LoadLibraryW(L"wayfield.dll");
    if (library == NULL) return EXIT_FAILURE;
    EXPECT(GetACP() != CP_UTF8);
    HANDLE threads[THREADS];
    for (int i = 0; i < THREADS; ++i) {
      threads[i] = CreateThread(NULL, STACK_BYTES, play, scripts[i],
                                STACK_SIZE_PARAM_IS_A_RESERVATION, NULL);
    }
    EXPECT(WaitForMultipleObjects(THREADS, threads, TRUE, INFINITE) == WAIT_OBJECT_0);
    EXPECT(CALL(wayfield_open_handles)() == 0);
    FreeLibrary(library);
  }
  return EXIT_SUCCESS;
}
