using System;

namespace Wayfield
{
    /// <summary>
    /// The places of a field, and its options. Like a <see cref="Query"/>, it is plain data.
    /// </summary>
    public sealed class FieldQuery
    {
        /// <summary>The field has each cell's cost to the nearest of these.</summary>
        public ReadOnlyMemory<Cell> Places { get; set; }

        /// <summary>True gives the costs from the places, and false the costs to them.</summary>
        public bool Outward { get; set; }

        /// <summary>Leaves out the cells that cost more than this.</summary>
        public double? MaxCost { get; set; }

        /// <summary>Cells that are walls for this field alone.</summary>
        public ReadOnlyMemory<Cell> Blocked { get; set; }

        /// <summary>For each place, a cost to add to its routes. It may be negative.</summary>
        public ReadOnlyMemory<double> StartCosts { get; set; }

        /// <summary>
        /// For each place, the number of its group, which <see cref="Field.CopyNearest"/> then
        /// gives.
        /// </summary>
        public ReadOnlyMemory<int> Zones { get; set; }

        /// <summary>
        /// At any angle: how far each place is from its cell's centre, from -0.5 to 0.5.
        /// </summary>
        public ReadOnlyMemory<Point> Offsets { get; set; }

        /// <summary>False leaves out the next steps, and keeps only the costs.</summary>
        public bool Directions { get; set; } = true;

        /// <summary>Whether to leave out the cells that have no place in sight.</summary>
        public bool InSight { get; set; }

        /// <inheritdoc cref="Query.StartHeading"/>
        public double? StartHeading { get; set; }

        /// <inheritdoc cref="Query.GoalHeading"/>
        public double? GoalHeading { get; set; }

        /// <summary>The most threads to use, where 0 is every core. It is 1 unless set.</summary>
        public int? Threads { get; set; }

        /// <summary>
        /// A price of your own for each step. With several threads, they all call it.
        /// </summary>
        public StepRule? StepRule
        {
            get => Callback?.Rule;
            set => Callback = StepCallback.For(value);
        }

        /// <summary>
        /// With a <see cref="StepRule"/>: no step costs less than its length times this.
        /// </summary>
        public double? LeastCost { get; set; }

        internal StepCallback? Callback { get; private set; }

        internal static Options Open(FieldQuery query) => Options.Of(
            Errors.NotNull(query, nameof(query)),
            static (out IntPtr made) => Native.FieldQueryNew(out made),
            static (self, to) => self.Write(to));

        private void Write(Ref to)
        {
            to.SetCells("places", Places.Span);
            to.SetIf("outward", Outward);
            to.Set("max_cost", MaxCost);
            to.SetCells("blocked", Blocked.Span);
            to.SetList("start_costs", StartCosts);
            to.SetList("zones", Zones);
            to.SetRows("offsets", Offsets.Span);
            if (!Directions) to.Set("directions", 0);
            to.SetIf("in_sight", InSight);
            to.Set("start_heading", StartHeading);
            to.Set("goal_heading", GoalHeading);
            to.Set("threads", Threads);
            Callback?.AttachTo(to);
            to.Set("least_cost", LeastCost);
        }
    }
}
