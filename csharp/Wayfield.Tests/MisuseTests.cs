using System;
using System.IO;
using System.Linq;
using System.Reflection;
using System.Runtime.CompilerServices;
using System.Threading;
using System.Threading.Tasks;

namespace Wayfield.Tests
{
    internal static class MisuseTests
    {
        public static void WrongArguments()
        {
            using var grid = new Grid(5, 5);
            using var finder = new Pathfinder(grid);
            Expect.Throws<ArgumentException>(() => _ = new Grid(-1, 5));
            Expect.Throws<ArgumentException>(() => Grid.FromWalls(2, 2, new bool[3]));
            Expect.Throws<ArgumentException>(() => Grid.FromWalls(2, 2, (bool[]?)null));
            Expect.Throws<ArgumentException>(
                () => Grid.FromCosts(new long[2, 2], AxisOrder.XY), "Int64");
            Expect.Throws<ArgumentException>(
                () => Grid.FromCosts(new bool[2, 2], AxisOrder.XY), "true is blocked");
            Expect.Throws<ArgumentOutOfRangeException>(
                () => Grid.FromWalls(new bool[2, 2], default));
            Expect.Throws<ArgumentOutOfRangeException>(() => grid.Get((Layer)99, default));
            Expect.Throws<ArgumentException>(() => grid.SetCost((0, 0), -1));
            Expect.Throws<ArgumentException>(() => grid.SetBlocked((5, 0), true));
            Expect.Throws<ArgumentException>(
                () => grid.CopyLayer<byte>(Layer.Walls, default), "25");
            Expect.Throws<ArgumentException>(() => finder.FindRoute((0, 0), (9, 9)));
            Expect.Throws<ArgumentException>(
                () => finder.FindPath((0, 0), (4, 0), new Cell[4]), "has 5");
            Expect.Throws<ArgumentException>(
                () => finder.FindPath((0, 0), (4, 0), Span<Cell>.Empty), "has 5");
            Expect.Throws<ArgumentException>(() =>
                finder.FindRoute((0, 0), (1, 1), new Query { Within = double.NaN }), "Within");
            Expect.Throws<ArgumentException>(
                () => _ = new Pathfinder(grid, new Rules { AgentSize = 0 }), "AgentSize");
            Expect.Throws<ArgumentOutOfRangeException>(
                () => _ = new Pathfinder(grid, new Rules { Walk = (Walk)9 }), "Walk");
            Expect.Throws<FileNotFoundException>(() => Grid.Load("no such map"));
            Expect.Throws<ArgumentException>(
                () => Grid.Parse(new byte[] { 0, 255, 1 }, name: "my_map"), "my_map");
            Expect.Throws<ArgumentException>(
                () => Grid.Parse("..", new LoadOptions { Legend = "~=2\0" }), "zero");
            Expect.Throws<ArgumentException>(
                () => Grid.Parse("..", new LoadOptions().Set("colour", 1)));
            Expect.Throws<ArgumentException>(() => RouteIndex.Parse(new byte[9], grid));
            Expect.Throws<ArgumentException>(
                () => new Planner(finder).Request(default, default, priority: double.NaN));
            Expect.Throws<ArgumentException>(
                () => new Fleet(finder, new Cell[1]).SetGoal(-1, default));
        }

        /// <summary>
        /// Calls every method with nulls and zeros, and again once the object is disposed of.
        /// </summary>
        public static void NullsAndDisposedObjects()
        {
            foreach (NativeObject each in Samples.OneOfEach())
            {
                MethodInfo[] methods = each.GetType().GetMethods().Where(method =>
                    method.DeclaringType!.IsSubclassOf(typeof(NativeObject)) &&
                        !method.IsGenericMethod &&
                    !method.ReturnType.IsByRefLike &&
                        !method.GetParameters().Any(p => p.ParameterType.IsByRefLike)).ToArray();
                foreach (MethodBase method in methods.Concat<MethodBase>(
                    each.GetType().GetConstructors()))
                {
                    if (method.GetParameters().Any(p => p.ParameterType.IsByRefLike)) continue;
                    Exception? thrown = Call(each, method);
                    Expect.True(
                        TakesNull(method)
                            ? thrown is ArgumentNullException
                            : thrown is null or ArgumentException or InvalidOperationException,
                        $"another outcome of {each} {method} than {thrown}");
                }
                each.Dispose();
                each.Dispose();
                foreach (MethodInfo method in methods.Where(
                    method => !method.IsStatic && !TakesNull(method)))
                {
                    Expect.True(Call(each, method) is ObjectDisposedException,
                        $"{method} to refuse a disposed {each}");
                }
            }
        }

        public static void DisposedArgumentsAndParents()
        {
            var grid = new Grid(5, 5);
            var finder = new Pathfinder(grid);
            var table = new Reservations(grid);
            var query = new Query { Busy = table };
            using var planner = new Planner(finder);
            planner.Request((0, 0), (4, 0), query);
            table.Dispose();
            grid.Dispose();
            Expect.Throws<ObjectDisposedException>(() => _ = new Pathfinder(grid), "Grid");
            Expect.Throws<ObjectDisposedException>(
                () => finder.FindRoute((0, 0), (4, 0), query), "Reservations");
            finder.Dispose();
            planner.Finish();
            Expect.True(planner.TryCollect(out _, out Route? route) && route.Cost == 4);
        }

        public static void FinalizersAndFailuresLeakNothing()
        {
            Collect();
            int before = Library.OpenObjects;
            // On a thread of its own, since Mono keeps what an old stack frame points to.
            Task.Factory.StartNew(() =>
            {
                Samples.OneOfEach();
                WrongArguments();
            }, default, TaskCreationOptions.LongRunning, TaskScheduler.Default).Wait();
            Collect();
            Expect.True(Library.OpenObjects <= before,
                $"at most {before} open objects, not {Library.OpenObjects}");
        }

        public static void DisposalAndEditsFromAnotherThread()
        {
            for (int round = 0; round < 10; round++)
            {
                var grid = new Grid(40, 40);
                var finder = new Pathfinder(grid);
                using var started = new CountdownEvent(2);
                Task[] users = Enumerable.Range(0, 2)
                    .Select(_ => Task.Run(() => Expect.Throws<ObjectDisposedException>(() =>
                {
                    var path = new Cell[1600];
                    started.Signal();
                    while (true) Expect.True(finder.FindPath((0, 0), (39, 39), path).Found);
                }))).ToArray();
                started.Wait();
                for (int i = 1; i < 20; i++) grid.SetCost((i, i), 9);
                grid.Dispose();
                finder.Dispose();
                Task.WaitAll(users);
            }
        }

        public static void StepRulesThatMisbehave()
        {
            using var grid = new Grid(9, 9);
            using var finder = new Pathfinder(grid);
            var throwing = new Query { StepRule = _ => throw new FormatException("mine") };
            Expect.Throws<FormatException>(
                () => finder.FindRoute((0, 0), (8, 8), throwing), "mine");
            using var live = new LiveField(
                finder, new FieldQuery { Places = new Cell[1], StepRule = throwing.StepRule });
            Expect.Throws<FormatException>(live.Finish);
            Expect.Throws<InvalidOperationException>(
                () => finder.FindRoute((0, 0), (8, 8), new Query
                {
                    StepRule = move =>
                    {
                        grid.SetBlocked(move.To, true);
                        return 1;
                    },
                }));

            using var planner = new Planner(finder);
            RequestWithShortLivedRule(planner);
            planner.Request((0, 0), (8, 0), throwing);
            Collect();
            planner.Finish();
            Expect.True(planner.TryCollect(out _, out Route? route) && route.Cost == 16);
            Expect.Throws<FormatException>(() => planner.TryCollect(out _, out _));

            var shared = new Query
            {
                StepRule = move => move.From.X == 8 ? throw new FormatException() : move.Cost,
            };
            planner.Request((0, 0), (1, 0), shared);
            planner.Request((8, 8), (7, 8), shared);
            planner.Finish();
            Expect.True(finder.FindRoute((0, 0), (1, 0), shared).Found);
            Expect.True(planner.TryCollect(out _, out route) && route.Cost == 1);
            Expect.Throws<FormatException>(() => planner.TryCollect(out _, out _));
        }

        [MethodImpl(MethodImplOptions.NoInlining)]
        private static void RequestWithShortLivedRule(Planner planner) =>
            planner.Request(
                (0, 0), (8, 0), new Query { StepRule = move => 2 * move.Cost, LeastCost = 2 });

        private static void Collect()
        {
            for (int i = 0; i < 3; i++)
            {
                GC.Collect();
                GC.WaitForPendingFinalizers();
            }
        }

        private static bool TakesNull(MethodBase method) => method.GetParameters().Any(p =>
            !p.IsOptional && !p.IsOut && !p.ParameterType.IsValueType);

        private static Exception? Call(object target, MethodBase method)
        {
            var nulls = new object?[method.GetParameters().Length];
            try
            {
                _ = method is ConstructorInfo constructor
                    ? constructor.Invoke(nulls) : method.Invoke(target, nulls);
                return null;
            }
            catch (TargetInvocationException failure)
            {
                return failure.InnerException;
            }
        }
    }
}
