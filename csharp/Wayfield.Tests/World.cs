using System;
using System.Collections.Generic;
using System.Linq;

namespace Wayfield.Tests
{
    /// <summary>
    /// A seeded map, kept both as a grid and as an array that a plain Dijkstra searches.
    /// </summary>
    internal sealed class World : IDisposable
    {
        private readonly Random _random;
        private readonly double[,] _costs;
        private readonly bool _diagonals;
        private readonly bool _weighted;

        public World(int seed)
        {
            _random = new Random(seed);
            (_diagonals, _weighted) = (seed % 2 == 0, seed % 3 != 0);
            _costs = new double[_random.Next(2, 24), _random.Next(2, 16)];
            foreach (var (x, y) in Cells) _costs[x, y] = AnyCost();
            Grid = Grid.FromCosts(_costs, AxisOrder.XY);
            Finder = new Pathfinder(Grid, Rules);
        }

        public Grid Grid { get; }

        public Pathfinder Finder { get; }

        public Rules Rules => new() { Moves = _diagonals ? 8 : 4 };

        public IEnumerable<Cell> Cells =>
            from y in Enumerable.Range(0, _costs.GetLength(1))
            from x in Enumerable.Range(0, _costs.GetLength(0))
            select new Cell(x, y);

        public Cell AnyCell() =>
            new(_random.Next(_costs.GetLength(0)), _random.Next(_costs.GetLength(1)));

        public void Edit()
        {
            Cell cell = AnyCell();
            double cost = _costs[cell.X, cell.Y] = AnyCost();
            Grid.SetBlocked(cell, double.IsInfinity(cost));
            if (double.IsFinite(cost)) Grid.SetCost(cell, cost);
        }

        /// <summary>Each cell's cost to a goal.</summary>
        public Dictionary<Cell, double> Dijkstra(Cell goal)
        {
            var costs = Cells.ToDictionary(cell => cell, _ => double.PositiveInfinity);
            var frontier = new HashSet<Cell>();
            if (IsOpen(goal.X, goal.Y) && frontier.Add(goal)) costs[goal] = 0;
            while (frontier.Count > 0)
            {
                Cell to = frontier.Aggregate((a, b) => costs[a] <= costs[b] ? a : b);
                frontier.Remove(to);
                for (int i = 0; i < 9; i++)
                {
                    var from = new Cell(to.X + (i % 3) - 1, to.Y + (i / 3) - 1);
                    double cost = costs[to] + Step(from, to);
                    if (double.IsInfinity(cost) || cost >= costs[from]) continue;
                    costs[from] = cost;
                    frontier.Add(from);
                }
            }
            return costs;
        }

        /// <summary>
        /// Checks that a path is legal and cheapest, and has the cost that is claimed.
        /// </summary>
        public void Check(Cell start, Cell goal, double cost, ReadOnlySpan<Cell> path)
        {
            Expect.Near(Dijkstra(goal)[start], cost);
            Expect.Equal(double.IsInfinity(cost), path.IsEmpty);
            if (path.IsEmpty) return;
            Expect.Equal((start, goal), (path[0], path[^1]));
            double walked = 0;
            for (int i = 1; i < path.Length; i++) walked += Step(path[i - 1], path[i]);
            Expect.Near(cost, walked);
        }

        public double Step(Cell from, Cell to)
        {
            int across = Math.Abs(to.X - from.X), down = Math.Abs(to.Y - from.Y);
            bool legal = Math.Max(across, down) == 1 && (_diagonals || across + down == 1) &&
                IsOpen(from.X, from.Y) && IsOpen(from.X, to.Y) && IsOpen(to.X, from.Y);
            return legal ? Math.Sqrt(across + down) * _costs[to.X, to.Y] : double.PositiveInfinity;
        }

        public void Dispose()
        {
            Grid.Dispose();
            Finder.Dispose();
        }

        private double AnyCost() =>
            _random.Next(5) == 0 ? double.PositiveInfinity : _weighted
                ? _random.Next(2, 12) / 2.0 : 1;

        private bool IsOpen(int x, int y) =>
            x >= 0 && y >= 0 && x < _costs.GetLength(0) && y < _costs.GetLength(1) &&
                double.IsFinite(_costs[x, y]);
    }
}
