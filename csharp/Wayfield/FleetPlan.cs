using System;
using System.Collections.Generic;

namespace Wayfield
{
    /// <summary>The answer to a <see cref="FleetQuery"/>.</summary>
    public sealed unsafe class FleetPlan : NativeObject
    {
        private readonly string _whyNoPlan;
        private Cell[][]? _paths;

        internal FleetPlan(IntPtr handle, Ref query) : base(handle) => _whyNoPlan = Errors.InCSharp(
            Ref.FetchText(
                (to, room, count) => Native.WhyNoPlan(Ref, query, (byte*)to, room, count)));

        /// <summary>
        /// How the planning ended. Unreachable is a proof that there is no plan, and TimedOut is
        /// not.
        /// </summary>
        public Status Status => (Status)Ref.Whole("status");

        /// <summary>Whether there is a plan.</summary>
        public bool Found => Status == Status.Found;

        /// <summary>Why there is no plan. It is empty if there is one.</summary>
        public string WhyNoPlan => IfOpen(_whyNoPlan);

        /// <summary>
        /// For each agent, its cell at each tick up to its last arrival. It stays there afterwards.
        /// </summary>
        public IReadOnlyList<Cell[]> Paths => IfOpen(_paths ??= ReadPaths());

        /// <summary>The sum of the arrival ticks, or infinity if there is no plan.</summary>
        public double Cost => Found ? Ref.Number("cost") : double.PositiveInfinity;

        /// <summary>No plan costs less than this.</summary>
        public long LowerBound => (long)Ref.Number("lower_bound");

        /// <summary>Whether the plan is proven to be the cheapest.</summary>
        public bool IsExact => Ref.Flag("exact");

        /// <summary>The tick of the latest arrival. It is 0 if there is no plan.</summary>
        public long Makespan => (long)Ref.Number("makespan");

        /// <summary>
        /// The units of work that it took. As a <see cref="FleetQuery.WorkLimit"/>, it gives this
        /// plan again.
        /// </summary>
        public long Work => (long)Ref.Number("work");

        /// <summary>If there is no plan: the agents that are known to be the reason.</summary>
        public ReadOnlySpan<int> Stuck => Ref.Numbers<int>("stuck");

        /// <summary>Writes the plan to a file, in the format that the extension names.</summary>
        public void Save(string path) => Native.Save(Ref, Errors.NotNull(path, nameof(path)));

        /// <summary>Gives the bytes of that file, for a format such as "json" or "csv".</summary>
        public byte[] Encode(string format) => Route.Encode(Ref, format);

        private Cell[][] ReadPaths()
        {
            Cell[] cells = Ref.Cells("paths");
            int end = 0;
            return Array.ConvertAll(
                Ref.Numbers<int>("path_lengths"), length => cells[end..(end += length)]);
        }
    }
}
