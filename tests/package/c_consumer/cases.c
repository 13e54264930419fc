// Answers each case of cases.tsv, in the folder that answers.py wrote, and compares.

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <wayfield.h>

enum { KIND, MAP, LOAD, RULES, QUERY, STARTS, GOALS, STATUS, COST, COUNT, COLUMNS };

static int line_number = 1;

static void fail(const char* problem) {
  fprintf(stderr, "cases.tsv, line %d: %s\n", line_number, problem);
  exit(EXIT_FAILURE);
}

static void check(wayfield_code code) {
  if (code != WAYFIELD_OK) fail(wayfield_error_message());
}

static void set_numbers(void* handle, const char* name, char* text) {
  double values[64];
  int32_t count = 0;
  for (; *text != '\0' && count < 64; text += *text != '\0') values[count++] = strtod(text, &text);
  check(wayfield_set_array(handle, name, WAYFIELD_FLOAT64, values, count));
}

static void set_options(void* handle, char* options) {
  for (char* name = strtok(options, "="); name != NULL; name = strtok(NULL, "=")) {
    char* value = strtok(NULL, " ");
    if (isdigit((unsigned char)*value)) {
      set_numbers(handle, name, value);
    } else {
      check(wayfield_set_text(handle, name, value));
    }
  }
}

static double number(const void* handle, const char* name) {
  double value = 0;
  check(wayfield_get_number(handle, name, &value));
  return value;
}

static void compare(char** column, void* answer, double cost, double count) {
  const double expected = strtod(column[COST], NULL);
  const char* status = wayfield_status_name((int32_t)number(answer, "status"));
  if (strcmp(status, column[STATUS]) != 0) fail("the status differs");
  if (!(cost >= expected * (1 - 1e-9) && cost <= expected * (1 + 1e-9))) fail("the cost differs");
  if (count != strtod(column[COUNT], NULL)) fail("the count differs");
  check(wayfield_close(answer));
}

static void set_ends(void* query, char** column) {
  set_options(query, column[QUERY]);
  set_numbers(query, "starts", column[STARTS]);
  set_numbers(query, "goals", column[GOALS]);
}

static void answer(wayfield_pathfinder* pathfinder, char** column) {
  if (strcmp(column[KIND], "route") == 0) {
    wayfield_query* query;
    wayfield_route* route;
    int32_t cells;
    check(wayfield_query_new(&query));
    set_ends(query, column);
    check(wayfield_find_route(pathfinder, NULL, NULL, query, &route));
    check(wayfield_get_cells(route, "path", NULL, 0, &cells));
    compare(column, route, number(route, "cost"), cells);
    check(wayfield_close(query));
  } else if (strcmp(column[KIND], "field") == 0) {
    wayfield_field_query* query;
    wayfield_field* field;
    check(wayfield_field_query_new(&query));
    set_options(query, column[QUERY]);
    set_numbers(query, "places", column[GOALS]);
    check(wayfield_find_field(pathfinder, query, &field));
    compare(column, field, number(field, "max_cost"), number(field, "reached"));
    check(wayfield_close(query));
  } else {
    wayfield_fleet_query* query;
    wayfield_plan* plan;
    check(wayfield_fleet_query_new(&query));
    set_ends(query, column);
    check(wayfield_find_plan(pathfinder, query, &plan));
    compare(column, plan, number(plan, "cost"), number(plan, "makespan"));
    check(wayfield_close(query));
  }
}

int main(void) {
  char line[1000];
  FILE* file = fopen("cases.tsv", "r");
  if (file == NULL || fgets(line, sizeof line, file) == NULL) fail("it cannot be read");
  while (fgets(line, sizeof line, file) != NULL) {
    ++line_number;
    char* column[COLUMNS] = {line};
    for (int i = 1; i < COLUMNS; ++i) {
      column[i] = strchr(column[i - 1], '\t');
      if (column[i] == NULL) fail("it has too few columns");
      *column[i]++ = '\0';
    }
    wayfield_load_options* options;
    wayfield_rules* rules;
    wayfield_grid* grid;
    wayfield_pathfinder* pathfinder;
    check(wayfield_load_options_new(&options));
    set_options(options, column[LOAD]);
    check(wayfield_map_load(column[MAP], options, &grid));
    check(wayfield_rules_new(&rules));
    set_options(rules, column[RULES]);
    check(wayfield_pathfinder_new(grid, rules, &pathfinder));
    check(wayfield_close(options));
    check(wayfield_close(grid));
    check(wayfield_close(rules));
    answer(pathfinder, column);
    check(wayfield_close(pathfinder));
  }
  fclose(file);
  if (wayfield_open_handles() != 0) fail("some handles are still open");
  printf("%d cases agree\n", line_number - 1);
  return EXIT_SUCCESS;
}
