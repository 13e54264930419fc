using System;

namespace Wayfield
{
    internal readonly partial struct FieldCell
    {
        public double Cost => _cost;

        public Cell? Next => _has_next != 0 ? _next : null;
    }

    /// <summary>
    /// For every cell, the cost of the nearest place and the next step toward it. Any number of
    /// units can share one. It is a <see cref="Field"/> or a <see cref="LiveField"/>.
    /// </summary>
    public abstract unsafe class FlowField : NativeObject
    {
        private protected FlowField(IntPtr handle) : base(handle) { }

        /// <summary>Whether there is a field, or why there is none.</summary>
        public Status Status => (Status)Ref.Whole("status");

        /// <summary>The cost of a cell's route, which is infinity if it has none.</summary>
        public double CostAt(Cell cell) => At(cell).Cost;

        /// <summary>
        /// The next cell toward the nearest place. It is null at a place, and where there is no
        /// route.
        /// </summary>
        public Cell? NextAt(Cell cell) => At(cell).Next;

        /// <summary>
        /// A direction of length 1 that turns smoothly as a unit moves, or 0, 0 if there is none.
        /// The unit is at this offset from the cell's centre.
        /// </summary>
        public Point Steer(Cell cell, Point offset = default)
        {
            Point way;
            Native.FieldSteer(Ref, &cell, offset.X, offset.Y, (double*)&way);
            return way;
        }

        /// <summary>
        /// The whole route between a cell and its nearest place, in the order of travel. Until a
        /// live field is done, a cell with no route has the status TimedOut.
        /// </summary>
        public Route RouteAt(Cell cell)
        {
            bool isUnfinished = this is LiveField { IsDone: false, Status: Status.Found };
            Native.FieldRoute(Ref, &cell, out IntPtr route);
            return new Route(route, isUnfinished);
        }

        /// <summary>
        /// Copies every cell's cost, row by row and then floor by floor, and returns their number.
        /// </summary>
        public int CopyCosts(Span<double> destination) => Ref.Copy("costs", destination);

        /// <inheritdoc cref="CopyCosts(Span{double})"/>
        public int CopyCosts(Span<float> destination) => Ref.Copy("costs", destination);

        /// <summary>
        /// Copies each cell's next step in the same order, and returns their number. A step is the
        /// next cell's position in that order, or -1 if there is none.
        /// </summary>
        public int CopyNext(Span<int> destination) => Ref.Copy("next", destination);

        private FieldCell At(Cell cell)
        {
            FieldCell answer;
            Native.FieldGet(Ref, &cell, &answer);
            return answer;
        }
    }

    /// <summary>
    /// A flow field that was computed in one call. Later edits to the grid do not change it.
    /// </summary>
    public sealed class Field : FlowField
    {
        internal Field(IntPtr handle) : base(handle) { }

        /// <summary>Whether its costs are proven to be the cheapest.</summary>
        public bool IsExact => Ref.Flag("exact");

        /// <summary>The number of cells that have a route.</summary>
        public long Reached => (long)Ref.Number("reached");

        /// <summary>
        /// Copies, for each cell, the position of its nearest place in
        /// <see cref="FieldQuery.Places"/>, or that place's zone, or -1. It returns the number of
        /// cells.
        /// </summary>
        public int CopyNearest(Span<int> destination) => Ref.Copy("nearest", destination);

        /// <summary>Writes the field to a file, in the format that the extension names.</summary>
        public void Save(string path) => Native.Save(Ref, Errors.NotNull(path, nameof(path)));
    }

    /// <summary>
    /// A flow field that is built a slice at a time, and repairs itself after edits. Until it is
    /// done, a cell may have no route yet, or one that an edit has blocked.
    /// </summary>
    public sealed class LiveField : FlowField, ISliced
    {
        private StepCallback? _callback;

        /// <summary>Makes a field toward one goal. Nothing is computed until you run it.</summary>
        public LiveField(Pathfinder finder, Cell goal)
            : this(finder, new FieldQuery { Places = new[] { goal } }) { }

        /// <summary>Makes a field for a query. Nothing is computed until you run it.</summary>
        public LiveField(Pathfinder finder, FieldQuery query) : base(Open(finder, query)) =>
            _callback = query.Callback;

        /// <summary>Whether the field is complete, for the grid as it is now.</summary>
        public bool IsDone => Ref.Flag("done");

        /// <summary>The number of cells that it has expanded.</summary>
        public long Expanded => (long)Ref.Number("expanded");

        /// <inheritdoc/>
        public bool Run(TimeSpan budget) => Slices.Run(Ref, budget, _callback);

        /// <inheritdoc/>
        public bool Advance(long expansions) => Slices.Advance(Ref, expansions, _callback);

        /// <inheritdoc/>
        public void Finish() => Slices.Advance(Ref, double.PositiveInfinity, _callback);

        /// <summary>Begins again for other places, with the memory that the field has.</summary>
        public void Restart(FieldQuery query)
        {
            using Options given = FieldQuery.Open(query);
            Native.LiveFieldRestart(Ref, given.Ref);
            _callback = query.Callback;
        }

        private static IntPtr Open(Pathfinder finder, FieldQuery query)
        {
            using Options given = FieldQuery.Open(query);
            Native.LiveFieldNew(RefOf(finder, nameof(finder)), given.Ref, out IntPtr field);
            return field;
        }
    }
}
