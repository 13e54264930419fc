using System;

namespace Wayfield.Tests
{
    internal static class AllocationTests
    {
        public static void TheCounterSeesAnAllocation() =>
            Expect.True(BytesOf(_ => GC.KeepAlive(new Cell[1000])) > 0);

        public static void AFrameAllocatesNothing()
        {
            using var grid = new Grid(32, 32);
            using var finder = new Pathfinder(grid);
            using var planner = new Planner(finder);
            using var table = new Reservations(grid);
            using var fleet = new Fleet(finder, new Cell[] { (0, 0), (5, 5) });
            var rally = new FieldQuery { Places = new Cell[] { (31, 31) } };
            using var live = new LiveField(finder, rally);
            using Field field = finder.FieldTo((0, 0));
            var options = new Query
            {
                Closest = true,
                MaxCost = 99,
                Blocked = new Cell[] { (3, 3) },
                Algorithm = Algorithm.AStar
            };
            var timed = new Query { Busy = table, StartTime = 3 };
            var priced = new Query { StepRule = move => move.Cost, LeastCost = 1 };
            Cell[] path = new Cell[99];
            var costs = new float[32 * 32];
            TimeSpan budget = TimeSpan.FromMilliseconds(5);

            Expect.Equal(0, BytesOf(frame =>
            {
                grid.SetBlocked((9, 9), frame % 2 == 0);
                grid.SetCost(new Box(12, 12, 2, 2), 1 + frame);
                Expect.True(grid.IsBlocked((9, 9)) == (frame % 2 == 0) && grid.Width == 32);

                Span<Cell> stack = stackalloc Cell[99];
                PathResult result = finder.FindPath((0, 0), (20, 30), stack);
                Expect.True(result.Found && finder.FirstBlocked(stack[..result.Count]) is null);
                Expect.True(finder.FindPath((0, 0), (20, 30), ref path, options).Found);
                Expect.True(finder.FindPath((0, 0), (2, 3), path, priced).Found);
                long reserved = table.Add((1, 1), 0, 9);
                Expect.True(
                    finder.FindPath((0, 0), (2, 3), path, timed).Found && table.Remove(reserved));
                Expect.True(finder.CanStand((1, 1)) && finder.HasLineOfSight((0, 0), (5, 0)));

                planner.Request((0, 0), (30, 20), options);
                while (!planner.Run(budget)) { }
                Expect.True(planner.TryCollect(out _, ref path, out result) && result.Found);

                live.Restart(rally);
                while (!live.Run(budget)) { }
                Expect.True(live.NextAt((0, 0)) is not null && live.Steer((0, 0)).X >= 0);
                Expect.True(field.CostAt((1, 0)) == 1 && field.CopyCosts(costs) == costs.Length);

                fleet.SetGoal(0, (frame % 2, 0));
                fleet.Tick(workLimit: 9);
                Expect.True(fleet.Cells.Length == 2 && fleet.Arrived.Length == 1);
            }));
        }

        /// <summary>
        /// The first frame is left out, since it compiles the code and sizes the buffers.
        /// </summary>
        private static long BytesOf(Action<int> frame)
        {
            frame(0);
            long before = GC.GetAllocatedBytesForCurrentThread();
            for (int i = 1; i < 20; i++) frame(i);
            return GC.GetAllocatedBytesForCurrentThread() - before;
        }
    }
}
