using System;
using System.Diagnostics;

namespace Wayfield.Tests
{
    /// <summary>
    /// Times calls that do almost no work. overhead.c makes the same calls from C.
    /// </summary>
    internal static class Overhead
    {
        public static int Print()
        {
            using var grid = new Grid(8, 8);
            using var finder = new Pathfinder(grid);
            using Field field = finder.FieldTo((7, 7));
            var path = new Cell[64];
            var options = new Query { Closest = true };
            Time("route of 3 steps", () => finder.FindPath((0, 0), (3, 2), path));
            Time("the same with an option", () => finder.FindPath((0, 0), (3, 2), path, options));
            Time("field lookup", () => field.NextAt((1, 1)));
            return 0;
        }

        private static void Time(string name, Action call)
        {
            const int Calls = 2000;
            double best = double.PositiveInfinity;
            for (int round = 0; round < 200; round++)
            {
                var clock = Stopwatch.StartNew();
                for (int i = 0; i < Calls; i++) call();
                best = Math.Min(best, clock.Elapsed.TotalSeconds);
            }
            Console.WriteLine(
                FormattableString.Invariant($"C#: {name}: {best * 1e9 / Calls:F0} ns"));
        }
    }
}
