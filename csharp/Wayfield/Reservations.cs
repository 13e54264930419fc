using System;

namespace Wayfield
{
    /// <summary>
    /// Which cells are taken at which ticks, where a tick is the time of one step. Give it to
    /// <see cref="Query.Busy"/>, and the route waits for those cells or goes around them.
    /// </summary>
    public sealed unsafe class Reservations : NativeObject
    {
        /// <summary>The last tick of a span that never ends.</summary>
        public const long Forever = long.MaxValue;

        /// <summary>
        /// Makes an empty table for a grid. With a period, its busy cells repeat after so many
        /// ticks.
        /// </summary>
        public Reservations(Grid grid, long period = 0) : base(Open(grid, period)) { }

        /// <summary>
        /// The number of ticks after which its busy cells repeat, or 0 if they do not.
        /// </summary>
        public long Period => (long)Ref.Number("period");

        /// <summary>
        /// Takes a cell from one tick to another, both included, and returns a ticket.
        /// </summary>
        public long Add(Cell cell, long time, long until)
        {
            double ticket;
            Native.ReserveCell(
                Ref, &cell, time, until == Forever ? double.PositiveInfinity : until, &ticket);
            return (long)ticket;
        }

        /// <summary>
        /// Reserves a path that has one cell for each tick, and returns a ticket.
        /// </summary>
        public long Add(ReadOnlySpan<Cell> path, long startTime, AtGoal atGoal = AtGoal.Stay)
        {
            double ticket;
            fixed (Cell* first = path)
            {
                Native.ReservePath(Ref, first, path.Length, startTime, Stays(atGoal), &ticket);
            }
            return (long)ticket;
        }

        /// <summary>
        /// Reserves a route from its own start time, with all that the agent's body covers, and
        /// returns a ticket.
        /// </summary>
        public long Add(Route route, AtGoal atGoal = AtGoal.Stay)
        {
            double ticket;
            Native.ReserveRoute(Ref, RefOf(route, nameof(route)), Stays(atGoal), &ticket);
            return (long)ticket;
        }

        /// <summary>Frees what a ticket reserved, and returns whether the table held it.</summary>
        public bool Remove(long ticket)
        {
            int found;
            Native.ReservationsRemove(Ref, ticket, &found);
            return found != 0;
        }

        /// <summary>Whether a cell is free at a tick.</summary>
        public bool IsFree(Cell cell, long time)
        {
            int answer;
            Native.ReservationsIsFree(Ref, &cell, time, &answer);
            return answer != 0;
        }

        private static int Stays(AtGoal atGoal) =>
            Ref.Word("at_goal", (int)atGoal, Words.AtGoal) == "stay" ? 1 : 0;

        private static IntPtr Open(Grid grid, long period)
        {
            Native.ReservationsNew(RefOf(grid, nameof(grid)), period, out IntPtr table);
            return table;
        }
    }
}
