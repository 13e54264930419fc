using System;
using System.Collections.Generic;
using System.Linq;

namespace Wayfield
{
    /// <summary>
    /// Agents that go each from its start to its goal, and never collide. It is plain data.
    /// </summary>
    public sealed class FleetQuery
    {
        /// <summary>The start of each agent.</summary>
        public ReadOnlyMemory<Cell> Starts { get; set; }

        /// <summary>
        /// The goal of each agent, unless one of the next two properties says otherwise.
        /// </summary>
        public ReadOnlyMemory<Cell> Goals { get; set; }

        /// <summary>
        /// For each goal, the number of its agent, which may end at any of its own goals.
        /// </summary>
        public ReadOnlyMemory<int> GoalAgents { get; set; }

        /// <summary>Whether any agent may end at any goal.</summary>
        public bool AnyGoal { get; set; }

        /// <summary>
        /// How long to go on improving the plan: one second, unless there is a
        /// <see cref="WorkLimit"/>.
        /// </summary>
        public TimeSpan? TimeLimit { get; set; }

        /// <summary>
        /// A limit in units of work, of about a millisecond each, which gives the same plan on
        /// every machine. With 0, the answer is the first plan that is found.
        /// </summary>
        public long? WorkLimit { get; set; }

        /// <summary>The seed of the planner's random choices.</summary>
        public long? Seed { get; set; }

        /// <summary>
        /// The <see cref="FleetPlan.Paths"/> of an earlier plan, to keep where they are still
        /// legal.
        /// </summary>
        public IReadOnlyList<Cell[]>? Previous { get; set; }

        /// <summary>Cells that are walls for this plan alone.</summary>
        public ReadOnlyMemory<Cell> Blocked { get; set; }

        /// <summary>Cells that are taken at some ticks.</summary>
        public Reservations? Busy { get; set; }

        /// <summary>
        /// With <see cref="Busy"/>: the tick at the start, which is 0 unless set.
        /// </summary>
        public long? StartTime { get; set; }

        /// <inheritdoc cref="FieldQuery.Threads"/>
        public int? Threads { get; set; }

        internal static Options Open(FleetQuery query) => Options.Of(
            Errors.NotNull(query, nameof(query)),
            static (out IntPtr made) => Native.FleetQueryNew(out made),
            static (self, to) => self.Write(to));

        private void Write(Ref to)
        {
            to.SetCells("starts", Starts.Span);
            to.SetCells("goals", Goals.Span);
            to.SetList("goal_agents", GoalAgents);
            to.SetIf("any_goal", AnyGoal);
            to.Set("time_limit", TimeLimit?.TotalSeconds);
            to.Set("work_limit", WorkLimit);
            to.Set("seed", Seed);
            if (Previous is { } paths)
            {
                to.SetCells("previous",
                    paths.SelectMany(path => Errors.NotNull(path, nameof(Previous))).ToArray());
                to.SetList<int>("previous_lengths", paths.Select(path => path.Length).ToArray());
            }
            to.SetCells("blocked", Blocked.Span);
            if (Busy is { } busy) Native.SetBusy(to, busy.Ref);
            to.Set("start_time", StartTime);
            to.Set("threads", Threads);
        }
    }
}
