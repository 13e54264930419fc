using System;
using System.Globalization;
using System.IO;
using System.Linq;
using System.Threading.Tasks;
using Examples.unity_godot_page;

namespace Wayfield.Tests
{
    /// <summary>What a game does with costs and walls, and the tutorial's game loop.</summary>
    internal static class GameTests
    {
        public static void CostsReadBackAsTheyWereSet()
        {
            using var grid = Grid.Parse(".~R#\n", new LoadOptions { Legend = "~=4,R=0" });
            grid.SetCost((1, 0), grid.CostAt((1, 0)));
            Expect.Throws<ArgumentException>(() => grid.SetCost(new Box(0, 0, 9, 1), 2), "class");
            Expect.Equal((1.0, 4.0), (grid.CostAt((0, 0)), grid.CostAt((1, 0))));
            grid.SetCost(new Box(-5, 0, 7, 9), 0.5);
            grid.SetCost((3, 0), 2);
            using var finder = new Pathfinder(grid);
            using Route route = finder.FindRoute((0, 0), (1, 0));
            Expect.Equal(
                (0.5, 0.5, true), (grid.CostAt((1, 0)), route.Cost, grid.IsBlocked((3, 0))));
        }

        public static void OpeningACellOpensItOrSaysWhyNot()
        {
            using var grid = Grid.FromCosts(3, 1, new[] { double.PositiveInfinity, double.NaN, 3 });
            var all = new Box(0, 0, 9, 9);
            grid.SetBlocked((0, 0), false);
            Expect.Equal(1.0, grid.CostAt((0, 0)));
            grid.SetBlocked(all, true);
            grid.SetBlocked(all, false);
            Expect.Items<double>(grid.CellsOf(all).Select(grid.CostAt).ToArray(), 1, 1, 3);
            grid.Set(Layer.Heights, (0, 0), double.NaN);
            Expect.Throws<ArgumentException>(() => grid.SetBlocked((0, 0), false), "height");
            Expect.Throws<ArgumentException>(() => grid.SetBlocked(all, false), "height");
        }

        public static void MissingAnswersSayWhy()
        {
            using var grid = Grid.Parse("...#.\n");
            using var finder = new Pathfinder(grid);
            using var live = new LiveField(finder, (2, 0));
            Expect.Equal(Status.TimedOut, live.RouteAt((0, 0)).Status);
            live.Finish();
            Expect.Equal(Status.Unreachable, live.RouteAt((4, 0)).Status);
            using FleetPlan plan = finder.FindPlan(
                new FleetQuery { Starts = new Cell[1], Goals = new Cell[] { (4, 0) } });
            Expect.Equal(double.PositiveInfinity, plan.Cost);

            var options = new Query { MaxCost = 1 };
            string why = finder.WhyNoRoute((0, 0), (2, 0), options);
            Expect.True(why.Contains("MaxCost", StringComparison.Ordinal), why);
            Expect.True(options.Starts.IsEmpty);
            Expect.Equal("", finder.WhyNoRoute((0, 0), (2, 0)));
        }

        public static void LikelyMistakesAreRefusedWithTheWayOut()
        {
            using var grid = Grid.Parse(".B", new LoadOptions { Markers = { "B" } });
            using var plain = new Grid(2, 2);
            var rules = new Rules { ClassCosts = new[] { 1.0, 4.0 } };
            Expect.Throws<ArgumentException>(() => grid.GetMarker("base"), "'B'");
            Expect.Throws<ArgumentException>(() => Grid.Parse("level.tmx"), "Grid.Load");
            Expect.Throws<FileNotFoundException>(() => Grid.Load("..\n.#\n"), "Parse");
            Expect.Throws<ArgumentException>(() => _ = new Pathfinder(plain, rules), "classes");
            Expect.Throws<ArgumentException>(() => _ = new RouteIndex(plain, rules), "classes");
        }

        public static void ThreadsThatShareAQueryGetTheirOwnExceptions()
        {
            static string Name(int row) => row.ToString(CultureInfo.InvariantCulture);
            using var grid = new Grid(9, 9);
            var shared = new Query
            {
                StepRule = move => throw new FormatException(Name(move.From.Y)),
            };
            Task.WaitAll(Enumerable.Range(0, 4).Select(row => Task.Run(() =>
            {
                using var finder = new Pathfinder(grid);
                for (int i = 0; i < 200; i++)
                {
                    Expect.Throws<FormatException>(
                        () => finder.FindRoute((0, row), (8, row), shared), Name(row));
                }
            })).ToArray());
        }

        public static void TheArmyLeavesTowersOnFootAndResumes()
        {
            using var level = new Grid(12, 5);
            using var army = new Army(level);
            var unit = new Unit { Cell = (2, 2) };
            army.Units.Add(unit);
            void Play(Func<bool> isOver)
            {
                for (int frame = 0; !isOver(); frame++)
                {
                    Expect.True(frame < 500, $"the unit to leave {unit.Cell}");
                    var (x, y) = unit.Cell;
                    army.Think(TimeSpan.FromSeconds(1));
                    army.Move();
                    Expect.True(Math.Abs(unit.Cell.X - x) < 2 && Math.Abs(unit.Cell.Y - y) < 2);
                }
            }

            level.SetBlocked(new Box(1, 1, 3, 3), true);
            Play(() => !level.IsBlocked(unit.Cell));
            level.SetBlocked(new Box(8, 0, 1, 5), true);
            army.Send(unit, (11, 2));
            Play(() => unit.Cell == (7, 2));
            level.SetBlocked(unit.Cell, true);
            Play(() => !level.IsBlocked(unit.Cell) && unit.Step == unit.Count);
            level.SetBlocked((8, 0), false);
            Play(() => unit.Cell == unit.Goal);
        }
    }
}
