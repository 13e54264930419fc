using System;

namespace Wayfield
{
    /// <summary>One thing that a watched <see cref="Search"/> did.</summary>
    public readonly partial struct SearchEvent
    {
        /// <summary>Where it happened.</summary>
        public Cell Cell => _cell;

        /// <summary>True if the cell left the frontier, and false if it was reached.</summary>
        public bool IsExpansion => _expanded != 0;

        /// <summary>The cost so far.</summary>
        public double Cost => _cost;

        /// <summary>The estimate of the cost that is still to come.</summary>
        public double Estimate => _estimate;
    }

    /// <summary>
    /// One query that is answered a slice at a time. For many, use a <see cref="Planner"/>.
    /// </summary>
    public sealed unsafe class Search : NativeObject, ISliced
    {
        private StepCallback? _callback;

        /// <summary>
        /// Makes a search. One that is watched takes no shortcuts, and records what it does.
        /// </summary>
        public Search(Pathfinder finder, Query query, bool watched = false)
            : base(Open(finder, query, watched)) =>
            _callback = query.Callback;

        /// <summary>Whether it has an answer.</summary>
        public bool IsDone => Ref.Flag("done");

        /// <summary>The number of cells that it has expanded.</summary>
        public long Expanded => (long)Ref.Number("expanded");

        /// <inheritdoc/>
        public bool Run(TimeSpan budget) => Slices.Run(Ref, budget, _callback);

        /// <inheritdoc/>
        public bool Advance(long expansions) => Slices.Advance(Ref, expansions, _callback);

        /// <inheritdoc/>
        public void Finish() => Slices.Advance(Ref, double.PositiveInfinity, _callback);

        /// <summary>Begins another query, with the memory that the search has.</summary>
        public void Restart(Query query)
        {
            using Options given = Query.Open(Errors.NotNull(query, nameof(query)));
            Native.SearchRestart(Ref, given.Ref);
            _callback = query.Callback;
        }

        /// <summary>Gives the answer.</summary>
        /// <exception cref="InvalidOperationException">The search is not done.</exception>
        public Route GetRoute()
        {
            if (!IsDone)
            {
                throw new InvalidOperationException(
                    "The search is not done. Run it or finish it first.");
            }
            Native.SearchRoute(Ref, out IntPtr route);
            return new Route(route);
        }

        /// <summary>Takes what a watched search has recorded since the last time.</summary>
        public SearchEvent[] TakeEvents() =>
            Ref.Fetch<SearchEvent>(
                (to, room, count) => Native.SearchEvents(Ref, (SearchEvent*)to, room, count));

        private static IntPtr Open(Pathfinder finder, Query query, bool watched)
        {
            using Options given = Query.Open(Errors.NotNull(query, nameof(query)));
            Native.SearchNew(
                RefOf(finder, nameof(finder)), given.Ref, watched ? 1 : 0, out IntPtr search);
            return search;
        }
    }
}
