using System;
using System.Collections.Generic;
using System.Linq;

namespace Wayfield.Tests
{
    internal static class DijkstraTests
    {
        public static void RoutesFollowEdits() => ForWorlds(world =>
        {
            Cell[] buffer = new Cell[400], growing = Array.Empty<Cell>();
            for (int i = 0; i < 4; i++, world.Edit())
            {
                Cell start = world.AnyCell(), goal = world.AnyCell();
                using Route route = world.Finder.FindRoute(start, goal);
                world.Check(start, goal, route.Cost, route.Path);
                PathResult result = world.Finder.FindPath(start, goal, buffer);
                world.Check(start, goal, result.Cost, buffer.AsSpan(0, result.Count));
                Expect.Equal((route.Status, route.Found), (result.Status, result.Found));
                result = world.Finder.FindPath(
                    start, goal, ref growing, new Query { Algorithm = Algorithm.AStar });
                world.Check(start, goal, result.Cost, growing.AsSpan(0, result.Count));
            }
        });

        public static void FieldsAndLiveFields() => ForWorlds(world =>
        {
            Cell goal = world.AnyCell();
            using var live = new LiveField(world.Finder, goal);
            while (!live.Advance(40)) { }
            for (int i = 0; i < 5; i++) world.Edit();
            while (!live.Run(TimeSpan.FromMilliseconds(1))) { }
            using Field field = world.Finder.FieldTo(goal);
            if (field.Status != Status.Found) return;
            Dictionary<Cell, double> costs = world.Dijkstra(goal);
            foreach (FlowField each in new FlowField[] { field, live })
            {
                var copy = new double[costs.Count];
                Expect.Equal(costs.Count, each.CopyCosts(copy));
                foreach (var (cell, cost) in costs)
                {
                    Expect.Near(cost, each.CostAt(cell));
                    Expect.Near(cost, copy[(cell.Y * world.Grid.Width) + cell.X]);
                    if (each.NextAt(cell) is Cell next)
                    {
                        Expect.Near(cost, world.Step(cell, next) + costs[next]);
                    }
                    else Expect.True(cell == goal || double.IsInfinity(cost));
                }
                Cell start = world.AnyCell();
                using Route route = each.RouteAt(start);
                world.Check(start, goal, route.Cost, route.Path);
            }
        });

        public static void StoredIndexes() => ForWorlds(world =>
        {
            using var built = new RouteIndex(world.Grid, world.Rules);
            using var index = RouteIndex.Parse(built.Encode(), world.Grid, world.Rules);
            using var finder = new Pathfinder(index);
            Expect.True(!index.IsOutdated && index.Bytes > 0);
            for (int i = 0; i < 2; i++, world.Edit())
            {
                Cell start = world.AnyCell(), goal = world.AnyCell();
                using Route route = finder.FindRoute(start, goal);
                world.Check(start, goal, route.Cost, route.Path);
            }
        }, 12);

        public static void SlicedSearches() => ForWorlds(world =>
        {
            using var planner = new Planner(world.Finder);
            var asked = Enumerable.Range(0, 4)
                .Select(_ => (Start: world.AnyCell(), Goal: world.AnyCell()))
                .ToDictionary(pair => planner.Request(pair.Start, pair.Goal));
            var (start, goal) = asked[1];
            using var search = new Search(
                world.Finder, new Query { Starts = new[] { start }, Goals = new[] { goal } });
            search.Finish();
            using Route route = search.GetRoute();
            world.Check(start, goal, route.Cost, route.Path);

            Cell[] path = Array.Empty<Cell>();
            for (; asked.Count > 0; world.Edit())
            {
                planner.Advance(30);
                while (planner.TryCollect(out long ticket, ref path, out PathResult result))
                {
                    world.Check(asked[ticket].Start, asked[ticket].Goal, result.Cost,
                        path.AsSpan(0, result.Count));
                    asked.Remove(ticket);
                }
            }
            Expect.Equal(0, planner.Pending);
        });

        public static void StepRules() => ForWorlds(world =>
        {
            using var open = new Grid(world.Grid.Width, world.Grid.Height);
            using var finder = new Pathfinder(open);
            Cell start = world.AnyCell(), goal = world.AnyCell();
            if (start == goal) return;
            using Route route = finder.FindRoute(
                start, goal, new Query { StepRule = move => world.Step(move.From, move.To) });
            world.Check(start, goal, route.Cost, route.Path);
        });

        private static void ForWorlds(Action<World> test, int count = 30)
        {
            for (int seed = 0; seed < count; seed++)
            {
                using var world = new World(seed);
                test(world);
            }
        }
    }
}
