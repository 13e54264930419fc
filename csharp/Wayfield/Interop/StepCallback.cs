using System;
using System.Collections.Concurrent;
using System.Runtime.ExceptionServices;
using System.Runtime.InteropServices;
using System.Threading;

namespace Wayfield
{
    /// <summary>
    /// Lets the library call a step rule. Whatever may still search with the rule keeps this object
    /// alive. The library is given only its number, so a late call cannot follow a stale pointer.
    /// </summary>
    internal sealed unsafe class StepCallback
    {
        private static readonly Callback s_callback = Price;
        private static readonly IntPtr s_pointer =
            Marshal.GetFunctionPointerForDelegate(s_callback);
        private static readonly ConcurrentDictionary<int, WeakReference<StepCallback>> s_all =
            new();
        private static int s_lastNumber;

        private readonly int _number = Interlocked.Increment(ref s_lastNumber);
        private readonly ConcurrentDictionary<int, Exception> _thrown = new(1, 1);
        private readonly bool _isShared;

        private StepCallback(StepRule rule, bool isShared)
        {
            (Rule, _isShared) = (rule, isShared);
            s_all[_number] = new WeakReference<StepCallback>(this);
        }

        ~StepCallback() => s_all.TryRemove(_number, out _);

        [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
        private delegate double Callback(Move* step, IntPtr context);

        public StepRule Rule { get; }

        // Threads may share a query, and each must get what its own search threw.
        private int Caller => _isShared ? Environment.CurrentManagedThreadId : 0;

        public static StepCallback? For(StepRule? rule) => rule is null ? null : new(rule, true);

        /// <summary>For one request or field, whose search may run on other threads.</summary>
        public static StepCallback? ForRequest(StepRule? rule) =>
            rule is null ? null : new(rule, false);

        public void AttachTo(Ref query) => Native.SetStepRule(query, s_pointer, (void*)_number);

        /// <summary>Throws what the rule threw, now that no native code is on the stack.</summary>
        public void Rethrow()
        {
            if (_thrown.TryRemove(Caller, out Exception? thrown))
            {
                ExceptionDispatchInfo.Throw(thrown);
            }
        }

        // NaN is no price, so it ends the search.
        [MonoPInvokeCallback(typeof(Callback))]
        private static double Price(Move* step, IntPtr context)
        {
            if (!s_all.TryGetValue((int)context, out var weak) || !weak.TryGetTarget(out var self))
            {
                return double.NaN;
            }
            try
            {
                return self.Rule(*step);
            }
            catch (Exception thrown)
            {
                self._thrown.TryAdd(self.Caller, thrown);
                return double.NaN;
            }
        }
    }

    /// <summary>
    /// IL2CPP makes a native entry for each method with an attribute of this name.
    /// </summary>
    [AttributeUsage(AttributeTargets.Method)]
    internal sealed class MonoPInvokeCallbackAttribute : Attribute
    {
        public MonoPInvokeCallbackAttribute(Type type) => Type = type;

        public Type Type { get; }
    }
}
