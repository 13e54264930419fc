namespace Wayfield
{
    /// <summary>One of the values that a grid can hold for each cell.</summary>
    public enum Layer
    {
        /// <summary>True, or any number but 0, where the cell is blocked.</summary>
        Walls,
        /// <summary>
        /// A factor on the cost of the cell's class. NaN and infinity block the cell. A legend
        /// gives classes, so read a cell's whole cost with <see cref="Grid.CostAt"/>.
        /// </summary>
        Costs,
        /// <summary>The height of the ground, in the map's units.</summary>
        Heights,
        /// <summary>The kind of terrain, as a position in <see cref="Rules.ClassCosts"/>.</summary>
        Classes,
        /// <summary>A cost for each unit of length, which is added to that of walking.</summary>
        Friction,
        /// <summary>The number of a <see cref="Wayfield.OneWay"/> direction.</summary>
        OneWay,
        /// <summary>
        /// The cost times that of the class, or infinity for a wall. It is read-only.
        /// </summary>
        Charges,
    }

    /// <summary>
    /// Which index of an array is the column. Both orders are common, so there is no default.
    /// </summary>
    public enum AxisOrder
    {
        /// <summary>The array is indexed <c>[x, y]</c>, or <c>[x, y, z]</c> in a volume.</summary>
        XY = 1,
        /// <summary>
        /// The array is indexed <c>[y, x]</c>, or <c>[z, y, x]</c> in a volume. An array that is
        /// written out in source code to look like the map has this order.
        /// </summary>
        YX = 2,
    }

    /// <summary>
    /// The direction of a one-way cell. No step enters or leaves the cell against it.
    /// </summary>
    public enum OneWay
    {
        /// <summary>An ordinary cell.</summary>
        None,
        /// <summary>Toward higher columns.</summary>
        East,
        /// <summary>Toward higher rows.</summary>
        South,
        /// <summary>Toward column 0.</summary>
        West,
        /// <summary>Toward row 0.</summary>
        North,
    }

    /// <summary>
    /// Whether the cells are hexagons, and which of them are shifted by half a cell.
    /// </summary>
    public enum Hex
    {
        /// <summary>The cells are squares.</summary>
        None,
        /// <summary>Odd rows are shifted right.</summary>
        OddR,
        /// <summary>Even rows are shifted right.</summary>
        EvenR,
        /// <summary>Odd columns are shifted down.</summary>
        OddQ,
        /// <summary>Even columns are shifted down.</summary>
        EvenQ,
    }

    /// <summary>Which edges of a grid a step can cross, to come in at the opposite edge.</summary>
    public enum Wrap
    {
        /// <summary>None of them.</summary>
        None,
        /// <summary>The left and right edges.</summary>
        X,
        /// <summary>The top and bottom edges.</summary>
        Y,
        /// <summary>All four.</summary>
        XY,
    }

    /// <summary>The library's words for the members of enums, in their order.</summary>
    internal static class Words
    {
        public static readonly string[] Hex = { "none", "odd-r", "even-r", "odd-q", "even-q" };
        public static readonly string[] Wrap = { "none", "x", "y", "xy" };
        public static readonly string[] Algorithm = { "auto", "bfs", "dijkstra", "astar", "jps" };
        public static readonly string[] AtGoal = { "stay", "leave" };

        private static readonly string[] s_coordinates = { "map", "lonlat" };
        private static readonly string[] s_layers =
            { "walls", "costs", "heights", "classes", "friction", "one_way", "charges" };

        public static string Of(Layer layer) => Ref.Word(nameof(layer), (int)layer, s_layers);

        public static string Of(Coordinates coordinates) =>
            Ref.Word(nameof(coordinates), (int)coordinates, s_coordinates);
    }
}
