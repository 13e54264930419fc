using System;

namespace Wayfield
{
    /// <summary>
    /// Agents that move one step in each tick, without end, and never collide. Between ticks, give
    /// them new goals and edit the grid. Use a fleet from one thread at a time.
    /// </summary>
    public sealed unsafe class Fleet : NativeObject
    {
        private readonly Copy<Cell> _cells = new("cells");
        private readonly Copy<int> _arrived = new("arrived");
        private int _changes;

        /// <summary>
        /// Makes agents that have no goals yet. They are numbered as their starts are.
        /// </summary>
        public Fleet(Pathfinder finder, ReadOnlySpan<Cell> starts, long seed = 0)
            : base(Open(finder, starts, seed)) { }

        /// <summary>The cell of an agent that was removed.</summary>
        public static Cell Removed => new(-1, -1, -1);

        /// <summary>
        /// Where each agent is. The span holds until the next call that moves, adds or removes one.
        /// </summary>
        public ReadOnlySpan<Cell> Cells => _cells.Of(this);

        /// <summary>
        /// The agents that reached a goal in the last tick. The span holds as long as that of
        /// <see cref="Cells"/>.
        /// </summary>
        public ReadOnlySpan<int> Arrived => _arrived.Of(this);

        /// <summary>The number of ticks so far.</summary>
        public long Time => (long)Ref.Number("time");

        /// <summary>Adds an agent on a free cell, and returns its number.</summary>
        public int AddAgent(Cell start)
        {
            int agent;
            Native.FleetAddAgent(Ref, &start, &agent);
            _changes++;
            return agent;
        }

        /// <summary>Removes an agent. The others keep their numbers.</summary>
        public void RemoveAgent(int agent)
        {
            Native.FleetRemoveAgent(Ref, agent);
            _changes++;
        }

        /// <summary>Replaces an agent's goals with one cell.</summary>
        public void SetGoal(int agent, Cell goal) => Native.FleetSetGoals(Ref, agent, &goal, 1);

        /// <summary>
        /// Replaces an agent's goals, of which it must reach any one. With none, it only gets out
        /// of the way.
        /// </summary>
        public void SetGoals(int agent, ReadOnlySpan<Cell> goals)
        {
            fixed (Cell* first = goals) Native.FleetSetGoals(Ref, agent, first, goals.Length);
        }

        /// <summary>Gives an agent's goals.</summary>
        public Cell[] GetGoals(int agent) =>
            Ref.Fetch<Cell>(
                (to, room, count) => Native.FleetGetGoals(Ref, agent, (Cell*)to, room, count));

        /// <summary>
        /// Holds an agent on its cell, so that the others go around it, or lets it go.
        /// </summary>
        public void Hold(int agent, bool held = true) => Native.FleetHold(Ref, agent, held ? 1 : 0);

        /// <summary>
        /// Makes every agent step or wait. However small the limits are, the moves are safe: an
        /// agent waits until its way is known.
        /// </summary>
        /// <param name="timeLimit">About how long the tick may take.</param>
        /// <param name="workLimit">
        /// A limit in units of about a millisecond, which gives the same moves on every machine.
        /// </param>
        public void Tick(TimeSpan? timeLimit = null, long? workLimit = null)
        {
            Native.FleetTick(
                Ref,
                timeLimit?.TotalSeconds ?? double.PositiveInfinity,
                workLimit ?? double.PositiveInfinity);
            _changes++;
        }

        /// <summary>
        /// Says that an agent did not make its last move, and returns it with the followers that
        /// were put back too.
        /// </summary>
        public int[] UndoMove(int agent)
        {
            Native.FleetUndoMove(Ref, agent);
            _changes++;
            return Ref.Numbers<int>("put_back");
        }

        /// <summary>
        /// Lists the agents that could reach none of their goals, even with no others on the grid.
        /// </summary>
        public int[] FindUnreachable() => Ref.Numbers<int>("unreachable");

        /// <summary>Lists the agents that only held agents keep from their goals.</summary>
        public int[] FindShutIn() => Ref.Numbers<int>("shut_in");

        /// <summary>
        /// Lists the agents that have got no nearer to their goals for this many ticks.
        /// </summary>
        public int[] FindStalled(long ticks) =>
            Ref.Fetch<int>(
                (to, room, count) => Native.FleetStalled(Ref, ticks, (int*)to, room, count));

        private static IntPtr Open(Pathfinder finder, ReadOnlySpan<Cell> starts, long seed)
        {
            IntPtr fleet;
            fixed (Cell* first = starts)
            {
                Native.FleetNew(
                    RefOf(finder, nameof(finder)), first, starts.Length, seed, out fleet);
            }
            return fleet;
        }

        /// <summary>
        /// A list that is read once after each change, so that indexing it in a loop is cheap.
        /// </summary>
        private sealed class Copy<T> where T : unmanaged
        {
            private readonly string _name;
            private T[] _values = Array.Empty<T>();
            private int _count;
            private int _changes = -1;

            public Copy(string name) => _name = name;

            public ReadOnlySpan<T> Of(Fleet fleet)
            {
                Ref handle = fleet.Ref;
                if (_changes != fleet._changes)
                {
                    (_count, _changes) = (handle.Read(_name, ref _values).Length, fleet._changes);
                }
                return _values.AsSpan(0, _count);
            }
        }
    }
}
