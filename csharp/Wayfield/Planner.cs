using System;
using System.Collections.Concurrent;
using System.Diagnostics.CodeAnalysis;

namespace Wayfield
{
    /// <summary>
    /// A queue of requests for routes, which it works on for as long as you allow in each frame.
    /// Each route is the cheapest on the grid as it is when that route's search ends.
    /// </summary>
    public sealed unsafe class Planner : NativeObject, ISliced
    {
        private readonly ConcurrentDictionary<long, StepCallback> _callbacks = new();

        /// <summary>
        /// Makes a planner with a pathfinder's grid and rules. The pathfinder stays free for other
        /// calls.
        /// </summary>
        public Planner(Pathfinder finder) : base(Open(finder)) { }

        /// <summary>The number of requests that have no answer yet.</summary>
        public int Pending => Ref.Whole("pending");

        /// <summary>
        /// Queues a request, and returns the ticket that its answer will carry. Tickets count up
        /// from 1. The highest priority goes first, and the oldest among equals.
        /// </summary>
        public long Request(Cell start, Cell goal, Query? options = null, double priority = 0) =>
            Request(&start, &goal, options, priority);

        /// <summary>The same, from any of a query's starts to any of its goals.</summary>
        public long Request(Query query, double priority = 0) =>
            Request(null, null, Errors.NotNull(query, nameof(query)), priority);

        /// <summary>
        /// Changes the priority of a request, and returns whether it was still pending.
        /// </summary>
        public bool SetPriority(long ticket, double priority)
        {
            int found;
            Native.PlannerSetPriority(Ref, ticket, priority, &found);
            return found != 0;
        }

        /// <summary>
        /// Drops a request or its uncollected answer, and returns whether there was one.
        /// </summary>
        public bool Cancel(long ticket)
        {
            int found;
            Native.PlannerCancel(Ref, ticket, &found);
            _callbacks.TryRemove(ticket, out _);
            return found != 0;
        }

        /// <inheritdoc/>
        public bool Run(TimeSpan budget) => Slices.Run(Ref, budget);

        /// <inheritdoc/>
        public bool Advance(long expansions) => Slices.Advance(Ref, expansions);

        /// <inheritdoc/>
        public void Finish() => Slices.Advance(Ref, double.PositiveInfinity);

        /// <summary>
        /// Takes the oldest answer that is ready, or returns false if none is. If that request's
        /// step rule threw an exception, this call throws it.
        /// </summary>
        public bool TryCollect(out long ticket, [NotNullWhen(true)] out Route? route)
        {
            IntPtr answer = Collect(out ticket);
            route = answer == IntPtr.Zero ? null : new Route(answer);
            Forget(ticket);
            return route is not null;
        }

        /// <summary>
        /// The same, but it writes the path to your array, which it replaces if it is too short.
        /// Only then does it allocate. With <see cref="Query.Smooth"/> the cells are the waypoints.
        /// </summary>
        public bool TryCollect(out long ticket, ref Cell[] path, out PathResult result)
        {
            Errors.NotNull(path, nameof(path));
            IntPtr answer = Collect(out ticket);
            result = answer == IntPtr.Zero ? default : Route.Take(answer, ref path);
            Forget(ticket);
            return answer != IntPtr.Zero;
        }

        private static IntPtr Open(Pathfinder finder)
        {
            Native.PlannerNew(RefOf(finder, nameof(finder)), out IntPtr planner);
            return planner;
        }

        private long Request(Cell* start, Cell* goal, Query? query, double priority)
        {
            using Options given = Query.Open(query);
            // Requests may share a query, but each must keep what its own search threw.
            StepCallback? callback = StepCallback.ForRequest(query?.StepRule);
            callback?.AttachTo(given.Ref);
            double ticket;
            Native.PlannerRequest(Ref, start, goal, given.Ref, priority, &ticket);
            if (callback is not null) _callbacks[(long)ticket] = callback;
            return (long)ticket;
        }

        private IntPtr Collect(out long ticket)
        {
            double number;
            Native.PlannerCollect(Ref, &number, out IntPtr route);
            ticket = (long)number;
            return route;
        }

        private void Forget(long ticket)
        {
            if (ticket != 0 && _callbacks.TryRemove(ticket, out StepCallback? callback))
            {
                callback.Rethrow();
            }
        }
    }
}
