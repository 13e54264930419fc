namespace Wayfield
{
    /// <summary>
    /// Returns what a step costs, or infinity to bar it. It must give the same answer each time. It
    /// may read the grid, but not edit it. An exception ends the search, and reaches the caller.
    /// </summary>
    public delegate double StepRule(Move move);

    /// <summary>
    /// A step that the rules allow, as a <see cref="StepRule"/> is asked about it.
    /// </summary>
    public readonly partial struct Move
    {
        /// <summary>Where it begins.</summary>
        public Cell From => _from;

        /// <summary>Where it ends.</summary>
        public Cell To => _to;

        /// <summary>Its length in the map's units, which is 0 for a link.</summary>
        public double Length => _length;

        /// <summary>What it costs under the rules, without any turn.</summary>
        public double Cost => _cost;

        /// <summary>The height that it gains.</summary>
        public double Rise => _rise;

        /// <summary>How far it leads east and south as the map is drawn, in cell sizes.</summary>
        public Point Way => new(_way_x, _way_y);

        /// <summary>The number of the link that it takes, if it takes one.</summary>
        public int? Link => _link < 0 ? null : _link;
    }
}
