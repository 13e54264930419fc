using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using System.Reflection;
using System.Text;

namespace Wayfield.Tests
{
    internal static class FeatureTests
    {
        public static void ArraysKeepTheirAxes()
        {
            using var rows = Grid.FromWalls(new[,] { { 0, 0, 1 }, { 0, 0, 0 } }, AxisOrder.YX);
            using var columns = Grid.FromWalls(
                new[,] { { false, false }, { false, false }, { true, false } }, AxisOrder.XY);
            using var flat = Grid.FromWalls(3, 2, new byte[] { 0, 0, 9, 0, 0, 0 });
            foreach (Grid grid in new[] { rows, columns, flat })
            {
                var walls = new bool[6];
                Expect.Equal(
                    (3, 2, 6), (grid.Width, grid.Height, grid.CopyLayer<bool>(Layer.Walls, walls)));
                Expect.Items(walls, false, false, true, false, false, false);
            }

            float[,,] xyz = new float[4, 3, 2], zyx = new float[2, 3, 4];
            xyz[3, 1, 1] = zyx[1, 1, 3] = 2.5f;
            using var builder = new GridBuilder(4, 3, 2);
            using Grid one = builder.Set(Layer.Costs, xyz, AxisOrder.XY).Build();
            using Grid other = builder.Set(Layer.Costs, zyx, AxisOrder.YX).Build();
            Expect.Equal((2.5, 2.5, true),
                (one.Get(Layer.Costs, (3, 1, 1)), other.Get(Layer.Costs, (3, 1, 1)), one.IsVolume));
            Expect.Throws<ArgumentException>(
                () => builder.Set(Layer.Costs, zyx, AxisOrder.XY), "(2, 3, 4)");
        }

        public static void ShapesAndEdits()
        {
            using var builder = new GridBuilder(4, 1);
            using Grid grid = builder.SetWrap(Wrap.X).SetCellSize(2, 2)
                .Set(Layer.Classes, new[] { 0, 0, 0, 1 })
                .SetClassCosts(new[] { 1, 1.5 }).Build();
            using var finder = new Pathfinder(grid);
            double Cost() => finder.FindPath((0, 0), (3, 0), new Cell[4]).Cost;
            Expect.Equal((3.0, Wrap.X, Hex.None), (Cost(), grid.Wrap, grid.Hex));
            grid.AddFence((0, 0), (3, 0));
            Expect.Equal(7, Cost());
            int link = grid.AddLink((0, 0), (2, 0), 0.5);
            using Route linked = finder.FindRoute((0, 0), (3, 0));
            Expect.Items(linked.Links, (0, link));
            grid.SetLink(link, (0, 0), (2, 0), 1);
            Expect.Equal(4, Cost());
            using Grid copy = grid.Clone();
            grid.RemoveLink(link);
            Expect.Equal(1, finder.FirstBlocked(linked));
            grid.SetOneWay((1, 0), OneWay.West);
            Expect.Equal((double.PositiveInfinity, 0.0), (Cost(), copy.Get(Layer.OneWay, (1, 0))));
            grid.RemoveFence((0, 0), (3, 0));
            Expect.Equal(3, Cost());
        }

        public static void EveryRuleIsWrittenAndReadBack()
        {
            var kinds = new Rules[]
            {
                new() { Moves = Rules.AnyMoves, Radius = 0.25 },
                new() { CutCorners = CutCorners.One, DiagonalCost = 1.5, Charge = Charge.Mean,
                    MaxRun = 3 },
                new() { KeepAway = new KeepAway(2, 0.5),
                    Leaps = new[] { new Leap(2, 0), new Leap(0, -2, 1.5) } },
                new() { TurnRadius = 1,
                    Footprint = new FootprintRow[] { new(1, 0), new(-1, 0.5), new(-1, -0.5) } },
                new() { ClassCosts = new[] { 1, double.PositiveInfinity } },
            };
            using var builder = new GridBuilder(9, 9);
            using Grid grid = builder.Set(Layer.Classes, new byte[81]).Build();
            foreach (Rules rules in kinds.Append(grid.GetUsualRules()))
            {
                using var finder = new Pathfinder(grid, rules);
                Rules read = finder.GetRules();
                foreach (PropertyInfo rule in typeof(Rules).GetProperties())
                {
                    object?[] Items(Rules from) => rule.GetValue(from) is Array list
                        ? list.Cast<object>().ToArray() : new[] { rule.GetValue(from) };
                    Expect.True(rule.GetValue(rules) is null ||
                        Items(rules).SequenceEqual(Items(read)), rule.Name);
                }
            }
        }

        /// <summary>
        /// A property that is misspelt, or is not passed on, would otherwise wait for its first
        /// user.
        /// </summary>
        public static void EveryPropertyCanBeRead()
        {
            foreach (NativeObject each in Samples.OneOfEach())
            {
                foreach (PropertyInfo property in each.GetType().GetProperties()
                    .Where(p => !p.PropertyType.IsByRefLike))
                {
                    property.GetValue(each);
                }
            }
        }

        public static void QueryOptions()
        {
            using var grid = Grid.Parse(".....\n.###.\n.#.#.\n.###.\n.....\n");
            using var finder = new Pathfinder(grid, new Rules { Moves = 4 });
            Route To(Cell goal, Query query) => finder.FindRoute((0, 0), goal, query);
            Route near = To((2, 2), new Query { Closest = true });
            Expect.Equal((Status.Closest, true), (near.Status, near.Found));
            Expect.Equal(Status.BeyondMaxCost, To((4, 4), new Query { MaxCost = 7 }).Status);
            Expect.Equal(2, To((2, 2), new Query { Within = 2 }).Cost);
            Expect.Equal(
                Status.Unreachable, To((2, 2), new Query { Within = 2, InSight = true }).Status);
            Expect.Equal(14, To((2, 0), new Query { Blocked = new Cell[] { (1, 0) } }).Cost);
            Expect.Equal(3, To((1, 0),
                new Query { Via = new Cell[] { (4, 4), (0, 1) }, ViaZones = new[] { 0, 0 } }).Cost);
            Expect.Items(To((4, 1), new Query { Smooth = true }).Waypoints, (0, 0), (4, 0), (4, 1));
            Expect.Equal(6, To((4, 0),
                new Query { GoalHeading = 90, StartHeading = 270, Shortcuts = false }).Cost);
            Expect.True(finder.FindRoute((1, 1), (4, 4), new Query { Snap = 1 }).Found);
            using Route tour = finder.FindRoute(
                new Query
                {
                    Starts = new Cell[] { (0, 0) },
                    Visit = new Cell[] { (3, 0) },
                    RoundTrip = true
                });
            Expect.Equal((6.0, 1, 0), (tour.Cost, tour.Order.Length, tour.Unreached.Length));
            Expect.Equal(
                (true, false), (finder.HasLineOfSight((0, 0), (4, 0)), finder.CanStand((1, 1))));

            using var free = new Pathfinder(grid, new Rules { Moves = Rules.AnyMoves });
            using Route line = free.FindRoute((0, 0), (4, 0), new Query
            {
                StartOffsets = new[] { new Point(0.25, 0) },
                GoalOffsets = new[] { new Point(-0.25, 0) },
            });
            Expect.Equal((3.5, 0.25, 3.75, 0),
                (line.Cost, line.Points[0].X, line.Points[1].X, line.Breaks.Length));
            using var car = new Pathfinder(grid, new Rules { TurnRadius = 1 });
            VehiclePose last = car.FindRoute((0, 0), (0, 4), new Query { GoalHeading = 270 })
                .Poses[^1];
            Expect.Equal(
                (0.0, 4.0, 270.0, false), (last.X, last.Y, last.Heading, last.IsReversing));
        }

        public static void FieldOptions()
        {
            using var grid = new Grid(5, 1);
            using var finder = new Pathfinder(grid);
            using Field field = finder.FindField(new FieldQuery
            {
                Places = new Cell[] { (0, 0), (4, 0) },
                StartCosts = new[] { 0, 1.0 },
                Zones = new[] { 1, 0 },
                Threads = 2,
            });
            var values = new int[5];
            field.CopyNearest(values);
            Expect.Items(values, 1, 1, 1, 0, 0);
            field.CopyNext(values);
            Expect.Items(values, -1, 0, 1, 4, -1);
            Expect.Equal(new Point(-1, 0).X, field.Steer((1, 0)).X);
            grid.SetCost((0, 0), 5);
            Expect.Equal(3, finder.FieldFrom((0, 0), maxCost: 2).Reached);
        }

        public static void BusyCells()
        {
            using var grid = new Grid(4, 1);
            using var finder = new Pathfinder(grid);
            using var table = new Reservations(grid);
            long door = table.Add((2, 0), 0, 5);
            var query = new Query
            {
                Busy = table,
                StartTime = 1,
                WaitCost = 0.5,
                AtGoal = AtGoal.Leave
            };
            using Route route = finder.FindRoute((0, 0), (3, 0), query);
            Expect.Equal((4.5, 7, (long?)1), (route.Cost, route.Path.Length, route.StartTime));
            Expect.Equal((true, false), (table.Remove(door), table.Remove(door)));
            table.Add(route);
            table.Add(new Cell[] { (0, 0) }, 50, AtGoal.Leave);
            table.Add((1, 0), 70, Reservations.Forever);
            Expect.Items(
                new[] { table.IsFree((3, 0), 99), table.IsFree((0, 0), 50),
                    table.IsFree((0, 0), 51), table.IsFree((1, 0), 1L << 40) },
                false, false, true, false);
        }

        public static void PrioritiesAndWatching()
        {
            using var grid = new Grid(9, 9);
            using var finder = new Pathfinder(grid);
            using var planner = new Planner(finder);
            long[] tickets = Enumerable.Range(1, 3).Select(x => planner.Request((0, 0), (x, 0)))
                .ToArray();
            Expect.True(planner.SetPriority(tickets[2], 1) && planner.Cancel(tickets[1]));
            planner.Finish();
            var costs = new List<double>();
            while (planner.TryCollect(out _, out Route? route)) costs.Add(route.Cost);
            Expect.Items(costs.ToArray(), 3.0, 1.0);

            var query = new Query
            {
                Starts = new Cell[] { (1, 2) },
                Goals = new Cell[] { (8, 8) },
                Algorithm = Algorithm.Dijkstra
            };
            using var search = new Search(finder, query, watched: true);
            Expect.True(!search.Advance(3));
            Expect.Throws<InvalidOperationException>(() => search.GetRoute(), "not done");
            Expect.Equal(new Cell(1, 2), search.TakeEvents().First(seen => seen.IsExpansion).Cell);
            Expect.Equal(0, search.TakeEvents().Length);
        }

        public static void FleetsNeverCollide()
        {
            using var grid = Grid.Parse(".....\n##.##\n");
            using var finder = new Pathfinder(grid, new Rules { Moves = 4 });
            Cell[] ends = { (0, 0), (4, 0) };
            var query = new FleetQuery
            {
                Starts = ends,
                Goals = new[] { ends[1], ends[0] },
                WorkLimit = 50,
                Seed = 1,
                Threads = 1
            };
            using FleetPlan plan = finder.FindPlan(query);
            Expect.Equal((11.0, true, ""), (plan.Cost, plan.IsExact, plan.WhyNoPlan));
            Expect.Items(plan.Paths.Select(path => path[^1]).ToArray(), ends[1], ends[0]);
            query.Previous = plan.Paths;
            Expect.Equal(11, finder.FindPlan(query).Cost);
            (query.Previous, query.Blocked) = (null, new Cell[] { (2, 0) });
            using FleetPlan none = finder.FindPlan(query);
            Expect.True(!none.Found && none.WhyNoPlan.Length > 0 && none.Stuck.Length > 0);
            query.AnyGoal = true;
            Expect.Equal(0, finder.FindPlan(query).Cost);

            using var fleet = new Fleet(finder, ends);
            fleet.SetGoal(0, ends[1]);
            fleet.SetGoals(1, ends.AsSpan(0, 1));
            Expect.Items(fleet.GetGoals(1), ends[0]);
            fleet.Tick(TimeSpan.FromSeconds(1));
            Expect.True(fleet.Cells[0] != ends[0]);
            Expect.Items(fleet.UndoMove(0), 0);
            Expect.Equal(ends[0], fleet.Cells[0]);
            for (int arrived = 0; arrived < 2; arrived += fleet.Arrived.Length)
            {
                Cell[] before = fleet.Cells.ToArray();
                fleet.Tick();
                Expect.True(fleet.Time < 40 && fleet.Cells[0] != fleet.Cells[1]);
                Expect.True((fleet.Cells[0], fleet.Cells[1]) != (before[1], before[0]), "no swap");
            }
            fleet.RemoveAgent(0);
            Expect.Equal(Fleet.Removed, fleet.Cells[0]);
            fleet.RemoveAgent(1);
            int held = fleet.AddAgent((2, 0)), waiting = fleet.AddAgent((0, 0));
            fleet.Hold(held);
            fleet.SetGoal(waiting, (4, 0));
            for (int i = 0; i < 9; i++) fleet.Tick(workLimit: 1);
            Expect.Items(
                fleet.FindShutIn().Concat(fleet.FindStalled(3)).ToArray(), waiting, waiting);
            grid.SetBlocked((3, 0), true);
            Expect.Items(fleet.FindUnreachable(), waiting);
        }

        public static void FilesInAnyScript()
        {
            string folder = Directory.CreateDirectory(
                Path.Combine(Path.GetTempPath(), $"{Guid.NewGuid()} карта 地図")).FullName;
            try
            {
                string path = Path.Combine(folder, "😀.txt");
                File.WriteAllText(path, "S~E\n");
                using var grid = Grid.Load(
                    path, new LoadOptions { Legend = "~=2.5", CellSize = new Point(2, 2) });
                using var finder = new Pathfinder(grid);
                using Route route = finder.FindRoute(
                    new Query { Starts = grid.Starts, Goals = grid.Goals });
                Expect.Equal(7, route.Cost);
                route.Save(path + ".csv");
                Expect.Equal(
                    File.ReadAllText(path + ".csv"), Encoding.UTF8.GetString(route.Encode("csv")));
                using var index = new RouteIndex(grid);
                index.Save(path + ".index");
                Expect.True(!RouteIndex.Load(path + ".index", grid).IsOutdated);
            }
            finally
            {
                Directory.Delete(folder, recursive: true);
            }
        }

        public static void MapsOfOtherFormats()
        {
            using var level = Grid.Load("examples/level.tmx",
                new LoadOptions { WallLayer = { "Walls" }, CostProperty = "cost" });
            Expect.Equal(("tmx", 12), (level.Format, level.Width));
            using var keys = Grid.Parse("..#\n.k.\n", new LoadOptions().Set("markers", "k"));
            Expect.Items(keys.GetMarker(keys.Markers[0]), new Cell(1, 1));
            using var depot = Grid.Load("examples/warehouse.yaml");
            Expect.Equal(new Cell(3, 2), depot.CellAt(depot.CentreOf((3, 2))));
            using var table = Grid.Parse(
                "1,2\n3,9\n", new LoadOptions { As = "costs" }.Set("nodata", new[] { 9.0 }));
            Expect.True(table.IsBlocked((1, 1)));
        }

        public static void TextIgnoresTheCulture() =>
            Expect.Equal("(-1, 2) (1, 2, 3) (0.5, -1)",
                $"{new Cell(-1, 2)} {new Cell(1, 2, 3)} {new Point(0.5, -1)}");
    }

    internal static class Samples
    {
        public static NativeObject[] OneOfEach()
        {
            var grid = new Grid(8, 8);
            var finder = new Pathfinder(grid);
            Cell[] starts = { (0, 0) }, goals = { (7, 7) };
            NativeObject[] all =
            {
                grid, finder, new GridBuilder(1, 1), finder.FindRoute(starts[0], goals[0]),
                    finder.FieldTo(goals[0]),
                new LiveField(finder, goals[0]), new Planner(finder), new Reservations(grid),
                    new RouteIndex(grid),
                new Search(finder, new Query { Starts = starts, Goals = goals }),
                    new Fleet(finder, starts),
                finder.FindPlan(new FleetQuery { Starts = starts, Goals = goals, WorkLimit = 0 }),
            };
            Expect.Equal(typeof(Grid).Assembly.GetTypes()
                .Count(t => t.IsSealed && t.IsSubclassOf(typeof(NativeObject))), all.Length);
            return all;
        }
    }
}
