using System;

namespace Wayfield
{
    /// <summary>
    /// Work that is spread over frames. The grid may be edited between its slices.
    /// </summary>
    public interface ISliced
    {
        /// <summary>Works for about this long, and returns whether all the work is done.</summary>
        bool Run(TimeSpan budget);

        /// <summary>
        /// Expands this many cells at most, and returns whether all the work is done. It gets
        /// equally far on every machine, as a lockstep game needs.
        /// </summary>
        bool Advance(long expansions);

        /// <summary>Does all the work that is left.</summary>
        void Finish();
    }

    internal static unsafe class Slices
    {
        public static bool Run(Ref work, TimeSpan budget, StepCallback? callback = null)
        {
            int done;
            try
            {
                Native.Run(work, budget.TotalSeconds, &done);
            }
            finally
            {
                callback?.Rethrow();
            }
            return done != 0;
        }

        public static bool Advance(Ref work, double expansions, StepCallback? callback = null)
        {
            int done;
            try
            {
                Native.Advance(work, expansions, &done);
            }
            finally
            {
                callback?.Rethrow();
            }
            return done != 0;
        }
    }
}
