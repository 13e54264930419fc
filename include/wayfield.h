#ifndef WAYFIELD_H
#define WAYFIELD_H

/// @file
/// The C interface of wayfield, for C99, C++ and any language that can call C.
///
/// - **Errors.** A call returns `WAYFIELD_OK` or an error's code, and wayfield_error_message() then
///   says what was wrong. "There is no route" is not an error, but the status of an answer.
/// - **Handles.** A call that makes a handle writes it to its last argument, or NULL if it fails.
///   Close each one with wayfield_close(), in any order. A handle that is NULL, closed or of the
///   wrong kind is an error.
/// - **Properties.** Options are set, and answers are read, by name. The comment on each kind of
///   handle lists its names. A list of rows is one flat array, row after row.
/// - **Buffers.** A call that fills a buffer takes its `capacity` and writes the full `count`, both
///   in elements. To learn the count alone, pass NULL and 0. A buffer that is too small is
///   `WAYFIELD_ERROR_CAPACITY`. The count of a text includes the zero that ends it.
/// - **Values.** Texts and paths are UTF-8. A flag is 0 or 1. Ticks, tickets and seeds are whole
///   numbers in a `double`. The library copies what it is given. An output that is a single number
///   may be NULL if you do not need it.
/// - **Threads.** Any thread may make any call. A call waits while another uses the same handle
///   in a way that would conflict, so give each thread its own pathfinder.

#include <stdint.h>

/// Marks the functions that the library exports. Define `WAYFIELD_STATIC` to link it statically.
#if defined(WAYFIELD_STATIC) || defined(__EMSCRIPTEN__)
#define WAYFIELD_API
#elif defined(_WIN32) && defined(WAYFIELD_BUILDING)
#define WAYFIELD_API __declspec(dllexport)
#elif defined(_WIN32)
#define WAYFIELD_API __declspec(dllimport)
#elif defined(__GNUC__)
#define WAYFIELD_API __attribute__((visibility("default")))
#else
#define WAYFIELD_API
#endif

#ifdef __cplusplus
extern "C" {
#endif

/// @defgroup c_basics Errors, cells and handles
/// @{

/// What a call returns: one of `wayfield_codes`.
typedef int32_t wayfield_code;

/// The values of a `wayfield_code`.
enum wayfield_codes {
  WAYFIELD_OK = 0,              ///< The call succeeded.
  WAYFIELD_ERROR_ARGUMENT = 1,  ///< A value, a name, a query or a file was refused.
  WAYFIELD_ERROR_HANDLE = 2,    ///< A handle is NULL, closed or of the wrong kind.
  WAYFIELD_ERROR_CAPACITY = 3,  ///< A buffer is too small. The count says how much it needs.
  WAYFIELD_ERROR_MEMORY = 4,    ///< There is not enough memory.
  WAYFIELD_ERROR_IN_USE = 5,    ///< A step rule made a call that would have to wait.
  WAYFIELD_ERROR_SYSTEM = 6     ///< Something else failed, such as starting a thread.
};

/// How a search ended. A query that is invalid or leaves the grid is an error instead.
enum wayfield_statuses {
  WAYFIELD_FOUND = 0,            ///< There is a route, a field or a plan.
  WAYFIELD_CLOSEST = 1,          ///< No goal can be reached, and the route ends near one.
  WAYFIELD_UNREACHABLE = 2,      ///< No route exists.
  WAYFIELD_BEYOND_MAX_COST = 3,  ///< No route costs `max_cost` or less.
  WAYFIELD_START_BLOCKED = 4,    ///< Every start is blocked.
  WAYFIELD_GOAL_BLOCKED = 5,     ///< Every goal is blocked.
  WAYFIELD_OUT_OF_BOUNDS = 6,    ///< Only from a planner, like the next two and `OUT_OF_MEMORY`.
  WAYFIELD_INVALID_QUERY = 7,    ///< A step rule gave a bad price, or an edit spoiled the query.
  WAYFIELD_UNSUPPORTED = 8,      ///< The query cannot be answered exactly.
  WAYFIELD_STALE = 9,            ///< The grid was edited during a watched search.
  WAYFIELD_CANCELLED = 10,       ///< The search was cancelled.
  WAYFIELD_OUT_OF_MEMORY = 11,   ///< There was not enough memory.
  WAYFIELD_TIMED_OUT = 12        ///< A fleet found no plan in time, though there may be one.
};

/// A column, a row and a floor, counted from 0 at the top left. On a flat map `z` is 0.
typedef struct wayfield_cell {
  int32_t x;  ///< The column.
  int32_t y;  ///< The row.
  int32_t z;  ///< The floor.
} wayfield_cell;

/// The version of the library, such as "1.0.0".
WAYFIELD_API const char* wayfield_version(void);
/// Why this thread's last failed call failed. The text lasts until its next failure.
WAYFIELD_API const char* wayfield_error_message(void);
/// The name of a status, such as "start_blocked", or "" for a number that is no status.
WAYFIELD_API const char* wayfield_status_name(int32_t status);
/// Closes a handle of any kind. Handles that were made from it go on working. NULL is ignored.
WAYFIELD_API wayfield_code wayfield_close(void* handle);
/// How many handles are open in the whole process, which helps to find a leak.
WAYFIELD_API int32_t wayfield_open_handles(void);

/// @}
/// @defgroup c_properties Properties
/// These work on a handle of any kind. An unknown name is an error that lists the known ones.
/// @{

/// The type of an array's elements. A value that does not fit its destination is an error.
enum wayfield_types {
  WAYFIELD_UINT8 = 1,    ///< `uint8_t`
  WAYFIELD_UINT16 = 2,   ///< `uint16_t`
  WAYFIELD_INT32 = 3,    ///< `int32_t`
  WAYFIELD_FLOAT32 = 4,  ///< `float`
  WAYFIELD_FLOAT64 = 5   ///< `double`
};

/// Sets a number or a flag.
WAYFIELD_API wayfield_code wayfield_set_number(void* handle, const char* name, double value);
/// Sets a choice or a text, or adds a text to a list. "none" clears an optional number or a limit.
WAYFIELD_API wayfield_code wayfield_set_text(void* handle, const char* name, const char* text);
/// Sets a list of cells.
WAYFIELD_API wayfield_code wayfield_set_cells(void* handle, const char* name,
                                              const wayfield_cell* cells, int32_t count);
/// Sets a list of `count` numbers, whose `type` is one of `wayfield_types`.
WAYFIELD_API wayfield_code wayfield_set_array(void* handle, const char* name, int32_t type,
                                              const void* values, int32_t count);
/// Puts all the options of rules, layers, a query or load options back as they were when new.
WAYFIELD_API wayfield_code wayfield_reset(void* handle);

/// Reads a number, a flag or the position of a choice. An optional number that is absent is NaN.
WAYFIELD_API wayfield_code wayfield_get_number(const void* handle, const char* name, double* value);
/// Reads a choice or a text. A list of texts comes as lines, each with its newline.
WAYFIELD_API wayfield_code wayfield_get_text(const void* handle, const char* name, char* text,
                                             int32_t capacity, int32_t* count);
/// Reads a list of cells.
WAYFIELD_API wayfield_code wayfield_get_cells(const void* handle, const char* name,
                                              wayfield_cell* cells, int32_t capacity,
                                              int32_t* count);
/// Reads a list of numbers, as elements of this `type`.
WAYFIELD_API wayfield_code wayfield_get_array(const void* handle, const char* name, int32_t type,
                                              void* values, int32_t capacity, int32_t* count);

/// @}
/// @defgroup c_grids Grids and edits
/// @{

/// What a grid is made from. A layer has a value for each cell, row by row and floor by floor.
///
/// | property | value |
/// | --- | --- |
/// | `width`, `height` | the size of a floor |
/// | `depth` | the number of floors, which makes the grid a volume |
/// | `walls` | a layer in which any value but 0 is blocked |
/// | `costs`, `heights`, `friction` | layers in which NaN and infinity are blocked |
/// | `classes`, `class_costs` | a layer of whole numbers, and what each class costs |
/// | `one_way` | a layer of 0 for none, 1 for east, 2 for south, 3 for west and 4 for north |
/// | `cell_sizes`, `cell_depth` | one row of x, y for the grid or for each row; a floor's height |
/// | `hex` | "none", "odd-r", "even-r", "odd-q" or "even-q" |
/// | `wrap` | "none", "x", "y" or "xy" |
/// | `fences` | rows of x, y, z, x, y, z, one_way |
/// | `links` | rows of x, y, z, x, y, z, cost, one_way |
/// | `timed`, `driven` | whether costs are seconds a metre; a layer of those that are a vehicle's |
typedef struct wayfield_layers wayfield_layers;

/// The cells. Every property of `wayfield_layers` can be read, and a layer that is absent is empty.
/// On a flat map `depth` is 1. It also has these:
///
/// | property | value |
/// | --- | --- |
/// | `is_volume` | whether it was given a `depth` |
/// | `revision` | a number that rises with each edit that changes something |
/// | `charges` | a layer of each cell's cost times that of its class; infinite if it is blocked |
/// | `starts`, `goals` | the cells that its map file marks |
/// | `format`, `warnings`, `markers` | its file's format, and two lists of texts |
typedef struct wayfield_grid wayfield_grid;

/// A block of cells: its first cell and its size. On a flat map `z` is 0 and `depth` is 1.
typedef struct wayfield_box {
  int32_t x;       ///< The first column.
  int32_t y;       ///< The first row.
  int32_t z;       ///< The first floor.
  int32_t width;   ///< The number of columns.
  int32_t height;  ///< The number of rows.
  int32_t depth;   ///< The number of floors.
} wayfield_box;

/// Makes empty layers.
WAYFIELD_API wayfield_code wayfield_layers_new(wayfield_layers** layers);
/// Makes a grid from layers.
WAYFIELD_API wayfield_code wayfield_grid_from_layers(const wayfield_layers* layers,
                                                     wayfield_grid** grid);
/// Makes a flat grid. `walls` has a byte for each cell, or is NULL to leave them all open.
WAYFIELD_API wayfield_code wayfield_grid_new(int32_t width, int32_t height, const uint8_t* walls,
                                             wayfield_grid** grid);
/// Makes a copy that shares no edits with the original.
WAYFIELD_API wayfield_code wayfield_grid_clone(const wayfield_grid* grid, wayfield_grid** copy);

/// Reads one cell of the `layer` "walls", "costs", "heights", "classes", "friction", "one_way" or
/// "charges". The cell must be on the grid.
WAYFIELD_API wayfield_code wayfield_grid_get(const wayfield_grid* grid, const char* layer,
                                             const wayfield_cell* cell, double* value);
/// Edits one cell of any of those layers but "charges". The cell must be on the grid. A missing
/// layer is added, and pathfinders follow the edit by themselves.
WAYFIELD_API wayfield_code wayfield_grid_set(wayfield_grid* grid, const char* layer,
                                             const wayfield_cell* cell, double value);
/// Edits a block of cells in the same way. The part of it outside the grid is left out.
WAYFIELD_API wayfield_code wayfield_grid_fill(wayfield_grid* grid, const char* layer,
                                              const wayfield_box* box, double value);

/// Puts a thin wall between two neighbours. With `one_way` it bars only the step from the first.
WAYFIELD_API wayfield_code wayfield_grid_add_fence(wayfield_grid* grid, const wayfield_cell* from,
                                                   const wayfield_cell* to, int32_t one_way);
/// Removes a thin wall. With `one_way` it opens only the step from the first cell.
WAYFIELD_API wayfield_code wayfield_grid_remove_fence(wayfield_grid* grid,
                                                      const wayfield_cell* from,
                                                      const wayfield_cell* to, int32_t one_way);
/// Joins any two cells by a step of this cost, such as stairs or a portal, and gives its number.
WAYFIELD_API wayfield_code wayfield_grid_add_link(wayfield_grid* grid, const wayfield_cell* from,
                                                  const wayfield_cell* to, double cost,
                                                  int32_t one_way, int32_t* link);
/// Replaces the link of this number.
WAYFIELD_API wayfield_code wayfield_grid_set_link(wayfield_grid* grid, int32_t link,
                                                  const wayfield_cell* from,
                                                  const wayfield_cell* to, double cost,
                                                  int32_t one_way);
/// Removes a link. The others keep their numbers, so it stays in `links` with an infinite cost.
WAYFIELD_API wayfield_code wayfield_grid_remove_link(wayfield_grid* grid, int32_t link);

/// @}
/// @defgroup c_rules Rules
/// @{

/// How an agent may move, and what a step costs. Each rule is a property, such as `moves` or
/// `cut_corners`. A rule that was never set keeps the value that is usual for the grid: `moves`
/// is 8, but 26 in a volume and 4 in a maze's file. `moves` also takes the text "any", and then
/// reads as 360.
typedef struct wayfield_rules wayfield_rules;

/// Makes rules in which nothing is set.
WAYFIELD_API wayfield_code wayfield_rules_new(wayfield_rules** rules);
/// Copies the usual rules of a grid, or those of a pathfinder or an index, with every rule set.
WAYFIELD_API wayfield_code wayfield_rules_of(const void* handle, wayfield_rules** rules);
/// How many rules this version of the library has.
WAYFIELD_API int32_t wayfield_rule_count(void);
/// Tells one `fact` about the rule at this position, from 0, as a text.
///
/// | fact | text |
/// | --- | --- |
/// | `name`, `help` | the name of its property, and a line that explains it |
/// | `kind` | "whole", "number", "choice", "list" (of numbers), "row" (just one) or "rows" |
/// | `choices` | the texts that it takes, with commas between; "any" for `moves` |
/// | `columns` | the names of a row's numbers, likewise. One that ends in "?" may be NaN |
/// | `optional` | "1" if it may be "none", and otherwise "0" |
/// | `default` | a choice, numbers with commas between, "none", or "" for an empty list |
/// | `least`, `most` | the range of its numbers, in which "inf" is infinity |
/// | `group`, `form` | its heading and its value in the command's help; no group means no flag |
WAYFIELD_API wayfield_code wayfield_rule_describe(int32_t rule, const char* fact, char* text,
                                                  int32_t capacity, int32_t* count);

/// @}
/// @defgroup c_routes Routes
/// @{

/// Answers queries on one grid under one set of rules, and reuses its memory.
typedef struct wayfield_pathfinder wayfield_pathfinder;

/// From where to where, and when to give up. It can be reused, on any grid.
///
/// | property | value |
/// | --- | --- |
/// | `starts`, `goals` | cells. The route is the cheapest from any start to any goal |
/// | `via`, `via_zones` | cells to pass in order; a zone for each, to pass one cell of each zone |
/// | `visit`, `round_trip` | cells to pass in the best order; whether to end at the start |
/// | `blocked` | cells that are walls for this query alone |
/// | `max_cost` | the cost past which to give up |
/// | `within`, `in_sight` | how near to a goal will do; whether it must be seen from there |
/// | `closest` | whether to go as near as possible if no goal can be reached |
/// | `snap` | how far a blocked start may move to an open cell |
/// | `smooth` | whether to find `waypoints` too |
/// | `start_heading`, `goal_heading` | degrees anticlockwise from east |
/// | `start_offsets`, `goal_offsets` | at any angle: rows of x, y from each cell's centre |
/// | `start_time`, `wait_cost`, `at_goal` | among busy cells; the last is "stay" or "leave" |
/// | `algorithm` | "auto", "bfs", "dijkstra", "astar" or "jps" |
/// | `shortcuts` | 0 searches even where the answer is known without a search |
/// | `least_cost` | with a step rule: no step costs less than its length times this |
typedef struct wayfield_query wayfield_query;

/// One answer, which later edits do not change.
///
/// | property | value |
/// | --- | --- |
/// | `status` | one of `wayfield_statuses` as a number, or its name as a text |
/// | `cost`, `exact`, `lower_bound` | infinite with no route; whether it is proven; with `visit` |
/// | `path`, `waypoints` | every cell, both ends included; with `smooth`, the corners |
/// | `points`, `breaks` | at any angle: rows of x, y, z; the points from which no leg leads on |
/// | `poses` | of a vehicle: rows of x, y, heading, reverse |
/// | `links` | rows of a position in the path and the number of the link that leaves it |
/// | `order`, `unreached` | positions in `visit` |
/// | `start_time` | among busy cells: the tick of the first cell. The path has one for each tick |
/// | `covers` | among busy cells, for a large body: rows of x, y, z, time, until |
/// | `start_heading`, `goal_heading` | those of the query |
/// | `algorithm`, `expanded`, `seconds` | the name of the search, and the work that it took |
typedef struct wayfield_route wayfield_route;

/// What wayfield_find_path() found.
typedef struct wayfield_path {
  double cost;     ///< Infinite if there is no route.
  int32_t status;  ///< One of `wayfield_statuses`.
  int32_t count;   ///< The number of cells in the path, both ends included.
} wayfield_path;

/// A step that the rules allow, as a step rule is asked about it.
typedef struct wayfield_step {
  wayfield_cell from;  ///< Where it begins.
  wayfield_cell to;    ///< Where it ends.
  double length;       ///< In the map's units, and 0 for a link.
  double cost;         ///< Under the rules, without any turn.
  double rise;         ///< The height that it gains.
  double way_x;        ///< How far east it leads as the map is drawn, in cell sizes.
  double way_y;        ///< How far south it leads.
  int32_t link;        ///< The number of the link that it takes, or -1.
} wayfield_step;

/// Returns what a step costs, or infinity to bar it. It must give the same answer each time. If it
/// returns NaN or throws a C++ exception, the search fails. It may read the grid, but a call that
/// would edit it is an error. It may search too, up to 8 searches deep.
typedef double (*wayfield_step_rule)(const wayfield_step* step, void* context);

/// Makes a pathfinder. With NULL for `rules` it has the grid's usual ones.
WAYFIELD_API wayfield_code wayfield_pathfinder_new(const wayfield_grid* grid,
                                                   const wayfield_rules* rules,
                                                   wayfield_pathfinder** pathfinder);
/// Makes another for a second thread. The two share what was worked out from the grid.
WAYFIELD_API wayfield_code wayfield_pathfinder_clone(const wayfield_pathfinder* pathfinder,
                                                     wayfield_pathfinder** copy);
/// Makes an empty query.
WAYFIELD_API wayfield_code wayfield_query_new(wayfield_query** query);
/// Gives a query or a field query a rule of your own, or with NULL takes it away. `context` is
/// passed to it, and must last as long as any search or live field that was made from the query.
WAYFIELD_API wayfield_code wayfield_set_step_rule(void* query, wayfield_step_rule rule,
                                                  void* context);
/// Fails as wayfield_find_route() would for a query that is refused, but does not search.
WAYFIELD_API wayfield_code wayfield_check_query(wayfield_pathfinder* pathfinder,
                                                const wayfield_query* query);

/// Finds a cheapest route. `start` and `goal` take the place of the query's own. Each of those
/// three may be NULL, so pass two cells, or a query, or two cells and a query of options.
WAYFIELD_API wayfield_code wayfield_find_route(wayfield_pathfinder* pathfinder,
                                               const wayfield_cell* start,
                                               const wayfield_cell* goal,
                                               const wayfield_query* query, wayfield_route** route);
/// The same, but it writes the path to your buffer and makes no handle. `path` is filled in even
/// if the buffer is too small. With `smooth`, the cells are the waypoints.
WAYFIELD_API wayfield_code wayfield_find_path(wayfield_pathfinder* pathfinder,
                                              const wayfield_cell* start, const wayfield_cell* goal,
                                              const wayfield_query* query, wayfield_cell* cells,
                                              int32_t capacity, wayfield_path* path);

/// What a route is made again from, by a program that kept its properties and not its handle. These
/// can be set, as a route gave them: `status`, `cost`, `exact`, `path`, `waypoints`, `points`,
/// `breaks`, `poses`, `links`, `covers`, `start_time`, `start_heading` and `goal_heading`.
typedef struct wayfield_route_parts wayfield_route_parts;

/// Makes empty parts.
WAYFIELD_API wayfield_code wayfield_route_parts_new(wayfield_route_parts** parts);
/// Makes a route from its parts, on the grid of `owner`, which is a pathfinder or a table of
/// reservations. It does not check that the rules allow the route.
WAYFIELD_API wayfield_code wayfield_route_from_parts(const void* owner,
                                                     const wayfield_route_parts* parts,
                                                     wayfield_route** route);

/// Tells whether the agent can stand on a cell.
WAYFIELD_API wayfield_code wayfield_can_stand(wayfield_pathfinder* pathfinder,
                                              const wayfield_cell* cell, int32_t* answer);
/// Tells whether the agent can go in a straight line from one cell's centre to another's.
WAYFIELD_API wayfield_code wayfield_line_of_sight(wayfield_pathfinder* pathfinder,
                                                  const wayfield_cell* from,
                                                  const wayfield_cell* to, int32_t* answer);
/// Gives the position of the first cell of a path that edits have cut off, or -1 if it is open.
WAYFIELD_API wayfield_code wayfield_path_first_blocked(wayfield_pathfinder* pathfinder,
                                                       const wayfield_cell* cells, int32_t count,
                                                       int32_t* position);
/// The same for a route. Use it at any angle, with smoothing and for a vehicle.
WAYFIELD_API wayfield_code wayfield_route_first_blocked(wayfield_pathfinder* pathfinder,
                                                        const wayfield_route* route,
                                                        int32_t* position);

/// @}
/// @defgroup c_fields Fields
/// @{

/// The places of a field. `max_cost`, `blocked`, `start_heading`, `goal_heading` and `least_cost`
/// are as in a `wayfield_query`.
///
/// | property | value |
/// | --- | --- |
/// | `places` | cells |
/// | `start_costs`, `zones`, `offsets` | for each place: a cost to add; a group; a row of x, y |
/// | `outward` | 1 for the costs from the places, in place of the costs to them |
/// | `directions` | 0 leaves out the next steps |
/// | `in_sight` | whether to leave out the cells that see no place |
/// | `threads` | the most threads to use, where 0 is every core. It is 1 unless set |
typedef struct wayfield_field_query wayfield_field_query;

/// The cost of the nearest place, and the next step toward it, for every cell. A live field has
/// only `status`, `costs`, `next`, `steering`, `done` and `expanded`.
///
/// | property | value |
/// | --- | --- |
/// | `status`, `exact` | as in a `wayfield_route` |
/// | `costs` | a layer, which is infinite where there is no route |
/// | `next` | a layer of the next cell's position in the layer, or -1 |
/// | `nearest` | a layer of the nearest place's position in `places`, or its zone, or -1 |
/// | `steering` | a row of x, y for each cell, as wayfield_field_steer() gives at its centre |
/// | `directions`, `moves` | a layer of codes; rows of x, y, z that say what each code adds |
/// | `links` | rows of x, y, z, x, y, z, link, for the cells whose next step is a link |
/// | `reached`, `min_cost`, `max_cost` | how many cells have a route, and the range of its cost |
typedef struct wayfield_field wayfield_field;

/// What a field holds for one cell.
typedef struct wayfield_field_cell {
  double cost;         ///< Infinite if there is no route.
  wayfield_cell next;  ///< The next cell toward the nearest place, or else this cell itself.
  int32_t has_next;    ///< 0 at a place, and where there is no route.
} wayfield_field_cell;

/// Makes an empty field query.
WAYFIELD_API wayfield_code wayfield_field_query_new(wayfield_field_query** query);
/// Computes a field, which later edits do not change.
WAYFIELD_API wayfield_code wayfield_find_field(wayfield_pathfinder* pathfinder,
                                               const wayfield_field_query* query,
                                               wayfield_field** field);
/// Makes a live field, which wayfield_advance() or wayfield_run() builds, and mends after edits.
WAYFIELD_API wayfield_code wayfield_live_field_new(const wayfield_pathfinder* pathfinder,
                                                   const wayfield_field_query* query,
                                                   wayfield_field** field);
/// Begins a live field again for other places, with the memory that it has.
WAYFIELD_API wayfield_code wayfield_live_field_restart(wayfield_field* field,
                                                       const wayfield_field_query* query);
/// Reads one cell, which must be on the grid.
WAYFIELD_API wayfield_code wayfield_field_get(const wayfield_field* field,
                                              const wayfield_cell* cell,
                                              wayfield_field_cell* answer);
/// Writes two numbers to `way`: the x and y of a direction of length 1 that turns smoothly as an
/// agent moves, or 0, 0 if there is none. The agent is at this offset from the cell's centre.
WAYFIELD_API wayfield_code wayfield_field_steer(const wayfield_field* field,
                                                const wayfield_cell* cell, double offset_x,
                                                double offset_y, double* way);
/// Gives the whole route between a cell and its nearest place, in the order of travel.
WAYFIELD_API wayfield_code wayfield_field_route(const wayfield_field* field,
                                                const wayfield_cell* cell, wayfield_route** route);

/// @}
/// @defgroup c_budgets Frame budgets
/// @{

/// One query that is answered in slices. Its properties are `done` and `expanded`.
typedef struct wayfield_search wayfield_search;
/// A queue of queries that are answered in slices. `pending` is how many have no answer yet.
typedef struct wayfield_planner wayfield_planner;

/// One thing that a watched search did.
typedef struct wayfield_event {
  wayfield_cell cell;  ///< Where it happened.
  int32_t expanded;    ///< 1 if the cell left the frontier, and 0 if it was reached.
  double cost;         ///< The cost so far.
  double estimate;     ///< The estimate of the cost that is still to come.
} wayfield_event;

/// Lets a search, a planner or a live field expand so many cells, which may be infinity, and tells
/// whether it is done. The grid may be edited between slices.
WAYFIELD_API wayfield_code wayfield_advance(void* handle, double expansions, int32_t* done);
/// The same for about so many seconds.
WAYFIELD_API wayfield_code wayfield_run(void* handle, double seconds, int32_t* done);

/// Makes a search. One that is `watched` takes no shortcuts, and records what it does.
WAYFIELD_API wayfield_code wayfield_search_new(const wayfield_pathfinder* pathfinder,
                                               const wayfield_query* query, int32_t watched,
                                               wayfield_search** search);
/// Begins another query, with the memory that the search has.
WAYFIELD_API wayfield_code wayfield_search_restart(wayfield_search* search,
                                                   const wayfield_query* query);
/// Takes all the events that were recorded since the last time. Asking for the count takes none.
WAYFIELD_API wayfield_code wayfield_search_events(wayfield_search* search, wayfield_event* events,
                                                  int32_t capacity, int32_t* count);
/// Gives the answer of a search that is done.
WAYFIELD_API wayfield_code wayfield_search_route(const wayfield_search* search,
                                                 wayfield_route** route);

/// Makes a planner. The pathfinder stays free for other queries.
WAYFIELD_API wayfield_code wayfield_planner_new(const wayfield_pathfinder* pathfinder,
                                                wayfield_planner** planner);
/// Queues a query, given as to wayfield_find_route(). The highest priority goes first, and of
/// equals the oldest. Tickets count up from 1.
WAYFIELD_API wayfield_code wayfield_planner_request(wayfield_planner* planner,
                                                    const wayfield_cell* start,
                                                    const wayfield_cell* goal,
                                                    const wayfield_query* query, double priority,
                                                    double* ticket);
/// Changes the priority of a request, and tells whether it was still pending.
WAYFIELD_API wayfield_code wayfield_planner_set_priority(wayfield_planner* planner, double ticket,
                                                         double priority, int32_t* found);
/// Drops a request or its uncollected answer, and tells whether there was one.
WAYFIELD_API wayfield_code wayfield_planner_cancel(wayfield_planner* planner, double ticket,
                                                   int32_t* found);
/// Takes the oldest answer that is ready. If there is none, the ticket is 0 and the route is NULL.
WAYFIELD_API wayfield_code wayfield_planner_collect(wayfield_planner* planner, double* ticket,
                                                    wayfield_route** route);

/// @}
/// @defgroup c_busy Busy cells
/// @{

/// Which cells are taken at which ticks. A route among them may wait. Its property is `period`.
typedef struct wayfield_reservations wayfield_reservations;

/// Makes an empty table for a grid. With a `period` above 0, busy cells repeat after so many ticks.
WAYFIELD_API wayfield_code wayfield_reservations_new(const wayfield_grid* grid, double period,
                                                     wayfield_reservations** table);
/// Takes a cell from one tick to another, inclusive. `until` may be infinity.
WAYFIELD_API wayfield_code wayfield_reserve_cell(wayfield_reservations* table,
                                                 const wayfield_cell* cell, double time,
                                                 double until, double* ticket);
/// Reserves a path of one cell for each tick. If the agent `stays`, it keeps the last for good.
WAYFIELD_API wayfield_code wayfield_reserve_path(wayfield_reservations* table,
                                                 const wayfield_cell* cells, int32_t count,
                                                 double start_time, int32_t stays, double* ticket);
/// Reserves a route from its own `start_time`, with all that the agent's body covers.
WAYFIELD_API wayfield_code wayfield_reserve_route(wayfield_reservations* table,
                                                  const wayfield_route* route, int32_t stays,
                                                  double* ticket);
/// Frees what a ticket reserved, and tells whether the table held it.
WAYFIELD_API wayfield_code wayfield_reservations_remove(wayfield_reservations* table, double ticket,
                                                        int32_t* found);
/// Tells whether a cell is free at a tick.
WAYFIELD_API wayfield_code wayfield_reservations_is_free(const wayfield_reservations* table,
                                                         const wayfield_cell* cell, double time,
                                                         int32_t* answer);
/// Makes a query or a fleet query keep clear of a table, as it is at each search. NULL undoes that.
WAYFIELD_API wayfield_code wayfield_set_busy(void* query, const wayfield_reservations* table);

/// @}
/// @defgroup c_indexes Indexes
/// @{

/// Work done beforehand, which makes routes faster and changes no cost. Its properties are `bytes`
/// of memory, `outdated` once the grid was edited, and the `warnings` from reading its file.
typedef struct wayfield_index wayfield_index;

/// Builds an index on so many threads, where 0 is every core. `rules` may be NULL.
WAYFIELD_API wayfield_code wayfield_index_new(const wayfield_grid* grid,
                                              const wayfield_rules* rules, int32_t threads,
                                              wayfield_index** index);
/// Makes a pathfinder that uses an index, on its grid and under its rules.
WAYFIELD_API wayfield_code wayfield_pathfinder_from_index(const wayfield_index* index,
                                                          wayfield_pathfinder** pathfinder);
/// Writes an index to a file, whole or not at all.
WAYFIELD_API wayfield_code wayfield_index_save(const wayfield_index* index, const char* path);
/// Reads an index from a file. It must have been built on an equal grid under equal rules.
WAYFIELD_API wayfield_code wayfield_index_load(const char* path, const wayfield_grid* grid,
                                               const wayfield_rules* rules, wayfield_index** index);
/// Gives the bytes that wayfield_index_save() would write.
WAYFIELD_API wayfield_code wayfield_index_encode(const wayfield_index* index, void* bytes,
                                                 int32_t capacity, int32_t* count);
/// Reads an index from those bytes.
WAYFIELD_API wayfield_code wayfield_index_parse(const void* bytes, int32_t count,
                                                const wayfield_grid* grid,
                                                const wayfield_rules* rules,
                                                wayfield_index** index);

/// @}
/// @defgroup c_fleets Fleets
/// @{

/// Agents that go each from its start to its goal, and never collide.
///
/// | property | value |
/// | --- | --- |
/// | `starts`, `goals` | a cell for each agent |
/// | `goal_agents` | the agent of each goal, if some have several |
/// | `any_goal` | whether any agent may end at any goal |
/// | `time_limit` | the seconds to spend: 1 unless there is a `work_limit` |
/// | `work_limit`, `seed` | units of about a millisecond, which give the same plan everywhere |
/// | `previous`, `previous_lengths` | the `paths` and `path_lengths` of a plan to begin from |
/// | `blocked`, `start_time`, `threads` | as in the other queries |
/// | `warnings` | from reading its agents with wayfield_agents_parse() |
typedef struct wayfield_fleet_query wayfield_fleet_query;

/// The answer for a fleet.
///
/// | property | value |
/// | --- | --- |
/// | `status`, `exact` | as in a `wayfield_route` |
/// | `paths`, `path_lengths` | a cell for each tick, agent after agent; how many each agent has |
/// | `cost`, `lower_bound`, `makespan` | the sum of the arrival ticks; its bound; the latest one |
/// | `seconds`, `first_seconds`, `work` | the time in all and to the first plan; the units spent |
/// | `stuck` | where there is no plan, the agents that are known to be the reason |
typedef struct wayfield_plan wayfield_plan;

/// A fleet that never stops. Between ticks, give its agents new goals and edit the grid.
///
/// | property | value |
/// | --- | --- |
/// | `cells` | where each agent is. One that was removed is at -1, -1, -1 |
/// | `time` | the number of ticks so far |
/// | `arrived` | the agents that reached a goal in the last tick |
/// | `unreachable`, `shut_in` | the agents that walls keep from their goals, or held agents do |
/// | `put_back` | the agents that the last wayfield_fleet_undo_move() moved back |
typedef struct wayfield_fleet wayfield_fleet;

/// Makes an empty fleet query.
WAYFIELD_API wayfield_code wayfield_fleet_query_new(wayfield_fleet_query** query);
/// Plans paths for all the agents of a query.
WAYFIELD_API wayfield_code wayfield_find_plan(wayfield_pathfinder* pathfinder,
                                              const wayfield_fleet_query* query,
                                              wayfield_plan** plan);
/// Makes a plan again from its `paths` and `path_lengths`, to write it to a file. Its
/// `lower_bound`, `seconds` and `first_seconds` can then be set. It does not look for collisions.
WAYFIELD_API wayfield_code wayfield_plan_from_paths(const wayfield_pathfinder* pathfinder,
                                                    const wayfield_cell* cells, int32_t count,
                                                    const int32_t* lengths, int32_t agents,
                                                    wayfield_plan** plan);

/// Makes an endless fleet. Its agents are numbered as their starts are, and begin with no goal.
WAYFIELD_API wayfield_code wayfield_fleet_new(const wayfield_pathfinder* pathfinder,
                                              const wayfield_cell* starts, int32_t count,
                                              double seed, wayfield_fleet** fleet);
/// Adds an agent on a free cell, and gives its number.
WAYFIELD_API wayfield_code wayfield_fleet_add_agent(wayfield_fleet* fleet,
                                                    const wayfield_cell* start, int32_t* agent);
/// Removes an agent. The others keep their numbers.
WAYFIELD_API wayfield_code wayfield_fleet_remove_agent(wayfield_fleet* fleet, int32_t agent);
/// Gives an agent goals, any of which will do. With none it only gets out of the way.
WAYFIELD_API wayfield_code wayfield_fleet_set_goals(wayfield_fleet* fleet, int32_t agent,
                                                    const wayfield_cell* goals, int32_t count);
/// Reads an agent's goals.
WAYFIELD_API wayfield_code wayfield_fleet_get_goals(const wayfield_fleet* fleet, int32_t agent,
                                                    wayfield_cell* goals, int32_t capacity,
                                                    int32_t* count);
/// Holds an agent on its cell, so that the others go round it, or lets it go.
WAYFIELD_API wayfield_code wayfield_fleet_hold(wayfield_fleet* fleet, int32_t agent, int32_t held);
/// Moves every agent by one step or wait. The limits are as in a fleet query, and infinity is none.
WAYFIELD_API wayfield_code wayfield_fleet_tick(wayfield_fleet* fleet, double time_limit,
                                               double work_limit);
/// Says that an agent did not make its last move. It is put back, with those that followed it.
WAYFIELD_API wayfield_code wayfield_fleet_undo_move(wayfield_fleet* fleet, int32_t agent);
/// Lists the agents that have got no nearer to their goals for so many ticks.
WAYFIELD_API wayfield_code wayfield_fleet_stalled(const wayfield_fleet* fleet, double ticks,
                                                  int32_t* agents, int32_t capacity,
                                                  int32_t* count);

/// @}
/// @defgroup c_files Files and explanations
/// @{

/// How to read a map. Each property has the name of the command's flag, with underscores.
///
/// | kind | properties |
/// | --- | --- |
/// | choices | `as`, `unknown`, `hex`, `wrap`, `coords`, `rgb_heights` |
/// | texts, as the flags take them | `legend`, `crs`, `cost_property`, `speed_filter` |
/// | paths | `fences`, `links`, `friction`, `speeds`, `speed_mask` |
/// | lists of texts | `markers`, `wall_layer`, `burn` |
/// | lists of paths | `costs`, `keep_out`, `barriers`, `floors` |
/// | numbers | `band`, `resolution`, `speeds`, `top_speed`, `lethal`, `cell_depth` |
/// | arrays | `nodata`, `cell_size` (x, y), `window` (x, y, x, y) |
typedef struct wayfield_load_options wayfield_load_options;

/// Properties that were worked out by wayfield_inspect() or wayfield_inspect_picture().
typedef struct wayfield_facts wayfield_facts;

/// Makes load options in which nothing is set.
WAYFIELD_API wayfield_code wayfield_load_options_new(wayfield_load_options** options);
/// Reads a map file of any format into a grid, which also has the file's `starts`, `goals`, usual
/// rules and `warnings`. `options` may be NULL.
WAYFIELD_API wayfield_code wayfield_map_load(const char* path, const wayfield_load_options* options,
                                             wayfield_grid** grid);
/// The same for a file's bytes. `name` stands for the file in messages, and may be NULL.
WAYFIELD_API wayfield_code wayfield_map_parse(const void* bytes, int32_t count, const char* name,
                                              const wayfield_load_options* options,
                                              wayfield_grid** grid);
/// Reads the cells of one of a grid's `markers`.
WAYFIELD_API wayfield_code wayfield_map_marker(const wayfield_grid* grid, const char* name,
                                               wayfield_cell* cells, int32_t capacity,
                                               int32_t* count);
/// Finds the cell at a point, whose `coords` are "map" for the file's own, or "lonlat".
WAYFIELD_API wayfield_code wayfield_map_cell_at(const wayfield_grid* grid, const char* coords,
                                                double x, double y, int32_t floor,
                                                wayfield_cell* cell);
/// The reverse: writes the x and y of each cell's centre to `points`, which holds 2 * `count`.
WAYFIELD_API wayfield_code wayfield_map_points(const wayfield_grid* grid, const char* coords,
                                               const wayfield_cell* cells, int32_t count,
                                               double* points);

/// Sets a rule from the text that its flag takes. Spaces separate the values of a flag that
/// repeats.
WAYFIELD_API wayfield_code wayfield_rules_parse(wayfield_rules* rules, const char* name,
                                                const char* text);
/// Gives a rule as such a text.
WAYFIELD_API wayfield_code wayfield_rules_format(const wayfield_rules* rules, const char* name,
                                                 char* text, int32_t capacity, int32_t* count);
/// Words a message as the command would, so that `max_climb` in backticks becomes its flag.
WAYFIELD_API wayfield_code wayfield_message_in_flags(const char* message, char* text,
                                                     int32_t capacity, int32_t* count);

/// Says why a query ended with this status, and what would help. It may search again to find out.
WAYFIELD_API wayfield_code wayfield_why_no_route(const wayfield_pathfinder* pathfinder,
                                                 const wayfield_query* query, int32_t status,
                                                 char* text, int32_t capacity, int32_t* count);
/// Says why a fleet query gave no plan. The text is empty if it gave one.
WAYFIELD_API wayfield_code wayfield_why_no_plan(const wayfield_plan* plan,
                                                const wayfield_fleet_query* query, char* text,
                                                int32_t capacity, int32_t* count);

/// Makes a fleet query from the bytes of a Moving AI scenario, or of a table with the columns
/// from_x, from_y, to_x and to_y. `name` stands for the file in messages, and may be NULL.
WAYFIELD_API wayfield_code wayfield_agents_parse(wayfield_pathfinder* pathfinder, const void* bytes,
                                                 int32_t count, const char* name,
                                                 wayfield_fleet_query** query);
/// Makes a fleet query with random starts and goals, among cells that all lead to one another.
WAYFIELD_API wayfield_code wayfield_agents_scatter(wayfield_pathfinder* pathfinder, int32_t agents,
                                                   double seed, wayfield_fleet_query** query);

/// Gives the bytes of a route's or a plan's file. `format` is an extension such as "json", "csv" or
/// "geojson", or a file name that ends in one.
WAYFIELD_API wayfield_code wayfield_encode(const void* answer, const char* format, void* bytes,
                                           int32_t capacity, int32_t* count);
/// Writes a route, a field or a plan to a file, in the format that its extension names.
WAYFIELD_API wayfield_code wayfield_save(const void* answer, const char* path);

/// Measures a route, or describes the agent of a pathfinder, for a program that shows them. A line
/// is a run of rows of x, y, z, and a second property says how many rows each line has.
///
/// | of a route | value |
/// | --- | --- |
/// | `length`, `ascent`, `descent`, `reversed` | in the map's units |
/// | `legs`, `steps` | a row for each way between its corners, or between its cells; see below |
/// | `stretches`, `stretch_lengths` | at any angle: its unbroken lines |
/// | `drives`, `drive_lengths`, `drive_reverses` | a vehicle's lines, and which are in reverse |
/// | `footprints`, `footprint_lengths` | a vehicle's outline at intervals |
///
/// | of a pathfinder | value |
/// | --- | --- |
/// | `headings` | the ways that the agent can face, in degrees |
/// | `outline` | one line round a vehicle that stands at 0, 0 and faces east |
/// | `warnings` | about rules that look as if they were given in the wrong unit |
/// | `fleet_moves`, `fleet_warnings` | the command's `moves` for a fleet; what a plan ignores |
///
/// A leg has 9 numbers: the x, y, z of each end, the x, y that the second would have if the grid
/// went on past a wrapped edge, and 0 for a walk, 1 for a leap or 2 for a link.
WAYFIELD_API wayfield_code wayfield_inspect(const void* handle, wayfield_facts** facts);
/// Looks at a file's bytes, to choose load options. The facts are the flags `is_picture`, `deep`
/// for more than 8 bits a channel, and `coloured`. `name` may be NULL.
WAYFIELD_API wayfield_code wayfield_inspect_picture(const void* bytes, int32_t count,
                                                    const char* name, wayfield_facts** facts);

/// @}

#ifdef __cplusplus
}
#endif

#endif
