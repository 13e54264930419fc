using System;
using System.Collections.Generic;
using System.Linq;

namespace Wayfield
{
    // Walls and costs as a route meets them, whichever layers they come from.
    public sealed partial class Grid
    {
        private double[]? _prices;

        /// <summary>What each class costs, which no edit changes.</summary>
        private double[] Prices => _prices ??= Ref.Numbers<double>("class_costs");

        /// <summary>
        /// What a unit of length costs in a cell, times the cost of its class. It is infinity for a
        /// wall. The cell must be on the grid.
        /// </summary>
        public double CostAt(Cell cell) => Get(Layer.Charges, cell);

        /// <summary>
        /// Whether a cell is a wall, or has a cost, class or height that blocks it. The cell must
        /// be on the grid.
        /// </summary>
        public bool IsBlocked(Cell cell) => double.IsInfinity(CostAt(cell));

        /// <summary>
        /// Lists the cells of a block that are on the grid, for use as goals or as blocked cells.
        /// </summary>
        public Cell[] CellsOf(Box box)
        {
            var cells = new List<Cell>();
            Visit(box, cells, static (_, cell, list) => list.Add(cell));
            return cells.ToArray();
        }

        /// <summary>
        /// Makes a cell a wall, or opens it. An opened cell has the cost that it had before, or 1
        /// if that was infinity.
        /// </summary>
        /// <exception cref="ArgumentException">
        /// The cell's height, friction or class still blocks it.
        /// </exception>
        public void SetBlocked(Cell cell, bool blocked)
        {
            Set(Layer.Walls, cell, blocked ? 1 : 0);
            if (blocked || !IsBlocked(cell)) return;
            LiftCost(cell);
            RequireOpen(cell);
        }

        /// <summary>The same for a block of cells. It opens all that it can.</summary>
        public void SetBlocked(Box box, bool blocked)
        {
            Set(Layer.Walls, box, blocked ? 1 : 0);
            if (blocked) return;
            if (Has(Layer.Costs)) Visit(box, 0, static (grid, cell, _) => grid.LiftCost(cell));
            if (Has(Layer.Heights) || Has(Layer.Friction) || Prices.Length > 0)
            {
                Visit(box, 0, static (grid, cell, _) => grid.RequireOpen(cell));
            }
        }

        /// <summary>
        /// Sets what a unit of length costs in a cell, which <see cref="CostAt"/> then gives. A
        /// wall stays a wall. The cell keeps its class, so a pathfinder with its own
        /// <see cref="Rules.ClassCosts"/> pays more or less in proportion.
        /// </summary>
        public void SetCost(Cell cell, double cost) => Set(Layer.Costs, cell, Share(cell, cost));

        /// <summary>The same for a block of cells.</summary>
        public void SetCost(Box box, double cost)
        {
            if (Array.TrueForAll(Prices, static price => price == 1))
            {
                Set(Layer.Costs, box, cost);
                return;
            }
            // A cell that refuses the cost must do so before any other is edited.
            Visit(box, cost, static (grid, cell, each) => grid.Share(cell, each));
            Visit(box, cost, static (grid, cell, each) => grid.SetCost(cell, each));
        }

        /// <summary>Refuses prices that would be ignored for lack of classes.</summary>
        internal static Options OpenRules(Grid grid, Rules? rules)
        {
            Errors.NotNull(grid, nameof(grid));
            if (rules?.ClassCosts is { Length: > 1 } prices && !grid.Has(Layer.Classes) &&
                !prices.SequenceEqual(grid.Prices))
            {
                throw new ArgumentException(
                    "ClassCosts needs a grid with classes. Set its Layer.Classes first.");
            }
            return Rules.Open(rules);
        }

        private bool Has(Layer layer) => Ref.Count(Words.Of(layer)) > 0;

        /// <summary>What the class's price must be multiplied by to give this cost.</summary>
        private double Share(Cell cell, double cost)
        {
            if (Prices.Length == 0 || cost < 0 || !double.IsFinite(cost)) return cost;
            int kind = (int)Get(Layer.Classes, cell);
            double price = kind < Prices.Length ? Prices[kind] : 1;
            if (double.IsInfinity(price) || (price == 0 && cost > 0))
            {
                throw new ArgumentException(
                    $"The cell {cell} has a free or blocked class, so set its class first.");
            }
            return price == 0 ? 1 : cost / price;
        }

        private void LiftCost(Cell cell)
        {
            if (!double.IsFinite(Get(Layer.Costs, cell))) Set(Layer.Costs, cell, 1);
        }

        private void RequireOpen(Cell cell)
        {
            if (!IsBlocked(cell)) return;
            throw new ArgumentException(
                $"The cell {cell} is still blocked by its height, friction or class. Edit that.");
        }

        // The state is passed along so that an edit allocates no closure.
        private void Visit<T>(Box box, T state, Action<Grid, Cell, T> visit)
        {
            Cell first = box.First;
            long right = Math.Min((long)first.X + box.Width, Width);
            long bottom = Math.Min((long)first.Y + box.Height, Height);
            long top = Math.Min((long)first.Z + box.Depth, Depth);
            if (box.Width < 0 || box.Height < 0 || box.Depth < 1)
            {
                throw new ArgumentException("The box has a negative size, or no depth.");
            }
            for (int z = Math.Max(first.Z, 0); z < top; z++)
            {
                for (int y = Math.Max(first.Y, 0); y < bottom; y++)
                {
                    for (int x = Math.Max(first.X, 0); x < right; x++)
                    {
                        visit(this, new Cell(x, y, z), state);
                    }
                }
            }
        }
    }
}
