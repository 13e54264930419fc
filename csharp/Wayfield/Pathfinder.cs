using System;

namespace Wayfield
{
    /// <summary>
    /// Finds routes, fields and plans on one grid under one set of rules, and reuses its memory.
    /// Keep one for each kind of unit. It answers one call at a time, so give each thread a
    /// <see cref="Clone"/>.
    /// </summary>
    public sealed unsafe class Pathfinder : NativeObject
    {
        /// <summary>
        /// Makes a pathfinder. The rules that you leave out are the grid's usual ones.
        /// </summary>
        public Pathfinder(Grid grid, Rules? rules = null) : base(Open(grid, rules)) { }

        /// <summary>
        /// Makes a pathfinder that uses an index, on that index's grid and under its rules.
        /// </summary>
        public Pathfinder(RouteIndex index) : base(Open(index)) { }

        private Pathfinder(IntPtr handle) : base(handle) { }

        /// <summary>
        /// Makes another for a second thread. The two share what was worked out from the grid.
        /// </summary>
        public Pathfinder Clone()
        {
            Native.PathfinderClone(Ref, out IntPtr copy);
            return new Pathfinder(copy);
        }

        /// <summary>Gives a copy of its rules.</summary>
        public Rules GetRules() => Rules.Of(Ref);

        /// <summary>
        /// Finds a cheapest route between two cells. If there is none, its status says why.
        /// </summary>
        /// <exception cref="ArgumentException">
        /// A cell is off the grid, or the options are refused.
        /// </exception>
        public Route FindRoute(Cell start, Cell goal, Query? options = null) =>
            FindRoute(&start, &goal, options);

        /// <summary>
        /// Finds a cheapest route from any of a query's starts to any of its goals.
        /// </summary>
        public Route FindRoute(Query query) =>
            FindRoute(null, null, Errors.NotNull(query, nameof(query)));

        /// <summary>
        /// Finds a cheapest route and writes its cells to your buffer, without allocating. With
        /// <see cref="Query.Smooth"/> the cells are the waypoints.
        /// </summary>
        /// <exception cref="ArgumentException">
        /// The path is longer than the buffer, or the query is refused.
        /// </exception>
        public PathResult FindPath(Cell start, Cell goal, Span<Cell> path, Query? options = null) =>
            Fitting(FindPath(&start, &goal, options, path), path);

        /// <summary>The same, from any of a query's starts to any of its goals.</summary>
        public PathResult FindPath(Query query, Span<Cell> path) =>
            Fitting(FindPath(null, null, Errors.NotNull(query, nameof(query)), path), path);

        /// <summary>
        /// The same, but if the array is too short, it is replaced by a longer one and the search
        /// is repeated. Only then does the call allocate.
        /// </summary>
        public PathResult FindPath(Cell start, Cell goal, ref Cell[] path, Query? options = null)
        {
            while (true)
            {
                PathResult result = FindPath(
                    &start, &goal, options, Errors.NotNull(path, nameof(path)));
                if (result.Count <= path.Length) return result;
                path = new Cell[Math.Max(result.Count, 2 * path.Length)];
            }
        }

        /// <summary>
        /// Says in a sentence why there is no route, and what would help. It searches again to find
        /// out, and is empty if there is a route.
        /// </summary>
        public string WhyNoRoute(Cell start, Cell goal, Query? options = null) =>
            WhyNoRoute((options ?? new Query()).Between(start, goal));

        /// <summary>The same, from any of a query's starts to any of its goals.</summary>
        public string WhyNoRoute(Query query)
        {
            using Route route = FindRoute(query);
            if (route.Status == Status.Found) return "";
            using Options given = Query.Open(query);
            Ref asked = given.Ref;
            try
            {
                return Errors.InCSharp(Ref.FetchText(
                    (to, room, count) =>
                        Native.WhyNoRoute(Ref, asked, (int)route.Status, (byte*)to, room, count)));
            }
            finally
            {
                query.Callback?.Rethrow();
            }
        }

        /// <summary>Whether the agent can stand on a cell. It cannot off the grid.</summary>
        public bool CanStand(Cell cell)
        {
            int answer;
            Native.CanStand(Ref, &cell, &answer);
            return answer != 0;
        }

        /// <summary>
        /// Whether the agent can go in a straight line from one cell's centre to another's.
        /// </summary>
        public bool HasLineOfSight(Cell from, Cell to)
        {
            int answer;
            Native.LineOfSight(Ref, &from, &to, &answer);
            return answer != 0;
        }

        /// <summary>
        /// The position of the first cell of a path that edits have cut off, or null if it is open.
        /// </summary>
        public int? FirstBlocked(ReadOnlySpan<Cell> path)
        {
            int position;
            fixed (Cell* first = path) Native.PathFirstBlocked(Ref, first, path.Length, &position);
            return position < 0 ? null : position;
        }

        /// <summary>The same for a route. Use it at any angle, with smoothing and for a vehicle.</summary>
        public int? FirstBlocked(Route route)
        {
            int position;
            Native.RouteFirstBlocked(Ref, RefOf(route, nameof(route)), &position);
            return position < 0 ? null : position;
        }

        /// <summary>
        /// Computes every cell's cost to a goal, and its next step: a flow field.
        /// </summary>
        public Field FieldTo(Cell goal) => FindField(new FieldQuery { Places = new[] { goal } });

        /// <summary>
        /// Computes every cell's cost from a start. With a limit, that is a unit's movement range.
        /// </summary>
        public Field FieldFrom(Cell start, double? maxCost = null) =>
            FindField(
                new FieldQuery { Places = new[] { start }, Outward = true, MaxCost = maxCost });

        /// <summary>
        /// Computes every cell's cost to, or from, the nearest of a query's places.
        /// </summary>
        public Field FindField(FieldQuery query)
        {
            using Options given = FieldQuery.Open(query);
            StepCallback? callback = StepCallback.ForRequest(query.StepRule);
            callback?.AttachTo(given.Ref);
            try
            {
                Native.FindField(Ref, given.Ref, out IntPtr field);
                return new Field(field);
            }
            finally
            {
                callback?.Rethrow();
            }
        }

        /// <summary>Plans a path for each agent of a query, so that no two ever collide.</summary>
        public FleetPlan FindPlan(FleetQuery query)
        {
            using Options given = FleetQuery.Open(query);
            Native.FindPlan(Ref, given.Ref, out IntPtr plan);
            return new FleetPlan(plan, given.Ref);
        }

        private static IntPtr Open(Grid grid, Rules? rules)
        {
            using Options given = Grid.OpenRules(grid, rules);
            Native.PathfinderNew(RefOf(grid, nameof(grid)), given.Ref, out IntPtr finder);
            return finder;
        }

        private static IntPtr Open(RouteIndex index)
        {
            Native.PathfinderFromIndex(RefOf(index, nameof(index)), out IntPtr finder);
            return finder;
        }

        private static PathResult Fitting(PathResult result, Span<Cell> path) =>
            result.Count <= path.Length
                ? result
                : throw Errors.TooSmall(nameof(path), path.Length, result.Count);

        private Route FindRoute(Cell* start, Cell* goal, Query? query)
        {
            using Options given = Query.Open(query);
            try
            {
                Native.FindRoute(Ref, start, goal, given.Ref, out IntPtr route);
                return new Route(route);
            }
            finally
            {
                query?.Callback?.Rethrow();
            }
        }

        private PathResult FindPath(Cell* start, Cell* goal, Query? query, Span<Cell> path)
        {
            using Options given = Query.Open(query);
            try
            {
                PathResult result;
                fixed (Cell* first = path)
                {
                    Native.FindPath(Ref, start, goal, given.Ref, first, path.Length, &result);
                }
                return result;
            }
            finally
            {
                query?.Callback?.Rethrow();
            }
        }
    }
}
