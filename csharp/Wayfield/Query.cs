using System;

namespace Wayfield
{
    /// <summary>The search that finds a route. They all give the same cost.</summary>
    public enum Algorithm
    {
        /// <summary>The fastest that is exact.</summary>
        Auto,
        /// <summary>Breadth-first search. Every step must cost the same.</summary>
        Bfs,
        /// <summary>Dijkstra's algorithm.</summary>
        Dijkstra,
        /// <summary>A*.</summary>
        AStar,
        /// <summary>Jump point search, for a grid that has only walls.</summary>
        Jps,
    }

    /// <summary>What an agent does at the end of its route, among busy cells.</summary>
    public enum AtGoal
    {
        /// <summary>It stays there forever.</summary>
        Stay,
        /// <summary>It leaves the map.</summary>
        Leave,
    }

    /// <summary>
    /// From where to where, and when to give up. A query is plain data, which each call reads
    /// anew, so it can be changed and used again. Its lists take arrays, or parts of arrays.
    /// </summary>
    public sealed class Query
    {
        /// <summary>
        /// The route is the cheapest from any of these cells. A call's own start replaces them.
        /// </summary>
        public ReadOnlyMemory<Cell> Starts { get; set; }

        /// <summary>
        /// The route is the cheapest to any of these cells. A call's own goal replaces them.
        /// </summary>
        public ReadOnlyMemory<Cell> Goals { get; set; }

        /// <summary>Cells to pass, in this order.</summary>
        public ReadOnlyMemory<Cell> Via { get; set; }

        /// <summary>
        /// A zone for each of <see cref="Via"/>, numbered from 0, to pass just one cell of each
        /// zone.
        /// </summary>
        public ReadOnlyMemory<int> ViaZones { get; set; }

        /// <summary>
        /// Cells to pass in the best order. With no goals, the route ends at the last one.
        /// </summary>
        public ReadOnlyMemory<Cell> Visit { get; set; }

        /// <summary>With <see cref="Visit"/> and no goals: whether to end at the start.</summary>
        public bool RoundTrip { get; set; }

        /// <summary>
        /// Cells that are walls for this query alone, such as those of other units.
        /// </summary>
        public ReadOnlyMemory<Cell> Blocked { get; set; }

        /// <summary>The cost past which to give up.</summary>
        public double? MaxCost { get; set; }

        /// <summary>The route may end this near to a goal, even a blocked one.</summary>
        public double? Within { get; set; }

        /// <summary>
        /// With <see cref="Within"/>: whether the goal must be in sight from the route's end.
        /// </summary>
        public bool InSight { get; set; }

        /// <summary>Whether to go as near as possible if no goal can be reached.</summary>
        public bool Closest { get; set; }

        /// <summary>How far a blocked start may move to an open cell.</summary>
        public double? Snap { get; set; }

        /// <summary>Whether to find <see cref="Route.Waypoints"/> too.</summary>
        public bool Smooth { get; set; }

        /// <summary>
        /// The way that the agent faces at the start, in degrees anticlockwise from east.
        /// </summary>
        public double? StartHeading { get; set; }

        /// <summary>The direction of the last step, in degrees anticlockwise from east.</summary>
        public double? GoalHeading { get; set; }

        /// <summary>
        /// At any angle: how far each start is from its cell's centre, from -0.5 to 0.5.
        /// </summary>
        public ReadOnlyMemory<Point> StartOffsets { get; set; }

        /// <summary>
        /// At any angle: how far each goal is from its cell's centre, from -0.5 to 0.5.
        /// </summary>
        public ReadOnlyMemory<Point> GoalOffsets { get; set; }

        /// <summary>
        /// Cells that are taken at some ticks. The path then has a cell for each tick, and may
        /// wait.
        /// </summary>
        public Reservations? Busy { get; set; }

        /// <summary>
        /// With <see cref="Busy"/>: the tick at the start, which is 0 unless set.
        /// </summary>
        public long? StartTime { get; set; }

        /// <summary>
        /// With <see cref="Busy"/>: what a wait of one tick costs, which is 1 unless set.
        /// </summary>
        public double? WaitCost { get; set; }

        /// <summary>
        /// With <see cref="Busy"/>: whether the agent must be able to stay at the goal.
        /// </summary>
        public AtGoal? AtGoal { get; set; }

        /// <summary>The search to use, if not the fastest.</summary>
        public Algorithm? Algorithm { get; set; }

        /// <summary>False searches even where the answer is known without a search.</summary>
        public bool Shortcuts { get; set; } = true;

        /// <summary>A price of your own for each step.</summary>
        public StepRule? StepRule
        {
            get => Callback?.Rule;
            set => Callback = StepCallback.For(value);
        }

        /// <summary>
        /// With a <see cref="StepRule"/>: no step costs less than its length times this. The nearer
        /// it is to the truth, the quicker the search.
        /// </summary>
        public double? LeastCost { get; set; }

        internal StepCallback? Callback { get; private set; }

        internal static Options Open(Query? query) => Options.Of(
            query,
            static (out IntPtr made) => Native.QueryNew(out made),
            static (self, to) => self.Write(to));

        internal Query Between(Cell start, Cell goal)
        {
            var copy = (Query)MemberwiseClone();
            (copy.Starts, copy.Goals) = (new[] { start }, new[] { goal });
            return copy;
        }

        private void Write(Ref to)
        {
            to.SetCells("starts", Starts.Span);
            to.SetCells("goals", Goals.Span);
            to.SetCells("via", Via.Span);
            to.SetList("via_zones", ViaZones);
            to.SetCells("visit", Visit.Span);
            to.SetIf("round_trip", RoundTrip);
            to.SetCells("blocked", Blocked.Span);
            to.Set("max_cost", MaxCost);
            to.Set("within", Within);
            to.SetIf("in_sight", InSight);
            to.SetIf("closest", Closest);
            to.Set("snap", Snap);
            to.SetIf("smooth", Smooth);
            to.Set("start_heading", StartHeading);
            to.Set("goal_heading", GoalHeading);
            to.SetRows("start_offsets", StartOffsets.Span);
            to.SetRows("goal_offsets", GoalOffsets.Span);
            if (Busy is { } busy) Native.SetBusy(to, busy.Ref);
            to.Set("start_time", StartTime);
            to.Set("wait_cost", WaitCost);
            to.SetChoice("at_goal", (int?)AtGoal, Words.AtGoal);
            to.SetChoice("algorithm", (int?)Algorithm, Words.Algorithm);
            if (!Shortcuts) to.Set("shortcuts", 0);
            Callback?.AttachTo(to);
            to.Set("least_cost", LeastCost);
        }
    }
}
