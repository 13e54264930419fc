using System;

namespace Wayfield
{
    /// <summary>
    /// The cells of a map. Keep one grid for a level, and edit it as the level changes: pathfinders
    /// follow the edits by themselves. <see cref="GridBuilder"/> makes grids of every other shape.
    /// </summary>
    /// <remarks>Unity has a Grid too, so write <c>using Grid = Wayfield.Grid;</c> there.</remarks>
    public sealed unsafe partial class Grid : NativeObject
    {
        /// <summary>Makes a flat grid of open cells that each cost 1.</summary>
        public Grid(int width, int height) : this(Open(width, height)) { }

        internal Grid(IntPtr handle) : base(handle) { }

        /// <summary>The number of columns.</summary>
        public int Width => Ref.Whole("width");

        /// <summary>The number of rows.</summary>
        public int Height => Ref.Whole("height");

        /// <summary>The number of floors, which is 1 on a flat map.</summary>
        public int Depth => Ref.Whole("depth");

        /// <summary>Whether the grid is a volume, even of one floor.</summary>
        public bool IsVolume => Ref.Flag("is_volume");

        /// <summary>Whether the cells are hexagons, and how they are laid out.</summary>
        public Hex Hex => (Hex)Array.IndexOf(Words.Hex, Ref.Text("hex"));

        /// <summary>Which edges a step can cross.</summary>
        public Wrap Wrap => (Wrap)Array.IndexOf(Words.Wrap, Ref.Text("wrap"));

        /// <summary>A number that rises with each edit that changes something.</summary>
        public long Revision => (long)Ref.Number("revision");

        /// <summary>
        /// Makes a flat grid in which the cell x, y is blocked if <c>walls[y * width + x]</c> is
        /// true.
        /// </summary>
        public static Grid FromWalls(int width, int height, ReadOnlySpan<bool> walls) =>
            From(Layer.Walls, width, height, walls);

        /// <summary>
        /// Makes a flat grid in which the cell x, y is blocked unless <c>walls[y * width + x]</c>
        /// is 0.
        /// </summary>
        public static Grid FromWalls(int width, int height, ReadOnlySpan<byte> walls) =>
            From(Layer.Walls, width, height, walls);

        /// <summary>
        /// Makes a flat grid from an array in which true, or any number but 0, is a wall.
        /// </summary>
        /// <typeparam name="T">bool, byte, ushort, int, float or double.</typeparam>
        public static Grid FromWalls<T>(T[,] walls, AxisOrder order) where T : unmanaged =>
            From(Layer.Walls, Errors.NotNull(walls, nameof(walls)), order);

        /// <summary>
        /// Makes a flat grid in which the cell x, y costs <c>costs[y * width + x]</c>. Infinity is
        /// a wall.
        /// </summary>
        public static Grid FromCosts(int width, int height, ReadOnlySpan<float> costs) =>
            From(Layer.Costs, width, height, costs);

        /// <inheritdoc cref="FromCosts(int, int, ReadOnlySpan{float})"/>
        public static Grid FromCosts(int width, int height, ReadOnlySpan<double> costs) =>
            From(Layer.Costs, width, height, costs);

        /// <summary>
        /// Makes a flat grid from an array of what each cell costs. Infinity is a wall.
        /// </summary>
        /// <typeparam name="T">byte, ushort, int, float or double.</typeparam>
        public static Grid FromCosts<T>(T[,] costs, AxisOrder order) where T : unmanaged =>
            From(Layer.Costs, Errors.NotNull(costs, nameof(costs)), order);

        /// <summary>Makes a copy that shares no edits with this grid.</summary>
        public Grid Clone()
        {
            Native.GridClone(Ref, out IntPtr copy);
            return new Grid(copy);
        }

        /// <summary>
        /// Gives the rules that a pathfinder has on this grid unless you set others.
        /// </summary>
        public Rules GetUsualRules() => Rules.Of(Ref);

        /// <summary>
        /// Reads one layer's value in a cell, which must be on the grid. For what the cell costs,
        /// with its class, use <see cref="CostAt"/>.
        /// </summary>
        public double Get(Layer layer, Cell cell)
        {
            double value;
            Native.GridGet(Ref, Words.Of(layer), &cell, &value);
            return value;
        }

        /// <summary>
        /// Copies a whole layer, row by row and then floor by floor, and returns the number of
        /// values. That number is 0 if the grid does not have the layer.
        /// </summary>
        /// <typeparam name="T">
        /// A type that holds the values: bool, byte, ushort, int, float or double.
        /// </typeparam>
        public int CopyLayer<T>(Layer layer, Span<T> destination) where T : unmanaged =>
            Ref.Copy(Words.Of(layer), destination);

        /// <summary>
        /// Edits one layer's value in a cell, which must be on the grid. A missing layer is added.
        /// </summary>
        public void Set(Layer layer, Cell cell, double value) =>
            Native.GridSet(Ref, Words.Of(layer), &cell, value);

        /// <summary>
        /// Edits one layer's value in a block of cells. The part outside the grid is left out.
        /// </summary>
        public void Set(Layer layer, Box box, double value) =>
            Native.GridFill(Ref, Words.Of(layer), &box, value);

        /// <summary>Makes a cell one-way, or ordinary again.</summary>
        public void SetOneWay(Cell cell, OneWay direction) =>
            Set(Layer.OneWay, cell, (int)direction);

        /// <summary>
        /// Puts a thin wall between two neighbours. A one-way fence bars only the step from the
        /// first.
        /// </summary>
        public void AddFence(Cell from, Cell to, bool oneWay = false) =>
            Native.GridAddFence(Ref, &from, &to, oneWay ? 1 : 0);

        /// <summary>
        /// Removes a thin wall. With <paramref name="oneWay"/> it opens only the step from the
        /// first cell.
        /// </summary>
        public void RemoveFence(Cell from, Cell to, bool oneWay = false) =>
            Native.GridRemoveFence(Ref, &from, &to, oneWay ? 1 : 0);

        /// <summary>
        /// Joins any two cells by a step of this cost, such as stairs or a portal, and returns the
        /// link's number.
        /// </summary>
        public int AddLink(Cell from, Cell to, double cost, bool oneWay = false)
        {
            int link;
            Native.GridAddLink(Ref, &from, &to, cost, oneWay ? 1 : 0, &link);
            return link;
        }

        /// <summary>Replaces the link of this number.</summary>
        public void SetLink(int link, Cell from, Cell to, double cost, bool oneWay = false) =>
            Native.GridSetLink(Ref, link, &from, &to, cost, oneWay ? 1 : 0);

        /// <summary>Removes a link. The others keep their numbers.</summary>
        public void RemoveLink(int link) => Native.GridRemoveLink(Ref, link);

        private static IntPtr Open(int width, int height)
        {
            Native.GridNew(width, height, null, out IntPtr grid);
            return grid;
        }

        private static Grid From<T>(Layer layer, int width, int height, ReadOnlySpan<T> values)
            where T : unmanaged
        {
            using var builder = new GridBuilder(width, height);
            return builder.Set(layer, values).Build();
        }

        private static Grid From<T>(Layer layer, T[,] values, AxisOrder order) where T : unmanaged
        {
            var (width, height, _) = GridBuilder.SizeOf(values, order);
            using var builder = new GridBuilder(width, height);
            return builder.Set(layer, values, order).Build();
        }
    }
}
