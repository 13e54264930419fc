using System;

namespace Wayfield
{
    /// <summary>
    /// A native handle that holds a query, rules or load options during one call. That lets those
    /// classes be plain data, which needs no disposing and which threads can share.
    /// </summary>
    internal readonly ref struct Options
    {
        private Options(IntPtr handle) => Ref = new Ref(handle);

        public delegate void Maker(out IntPtr handle);

        /// <summary>The null handle, if there are no options.</summary>
        public Ref Ref { get; }

        public static Options Of<T>(T? source, Maker make, Action<T, Ref> write) where T : class
        {
            if (source is null) return default;
            make(out IntPtr handle);
            var options = new Options(handle);
            try
            {
                write(source, options.Ref);
                return options;
            }
            catch
            {
                options.Dispose();
                throw;
            }
        }

        public void Dispose()
        {
            if (Ref.Value != IntPtr.Zero) Native.Close(Ref);
        }
    }
}
