using System;
using System.Runtime.InteropServices;

namespace Wayfield
{
    /// <summary>
    /// An object whose memory is in the native library. Dispose of it to free that memory at once,
    /// since the garbage collector cannot see how large it is. Objects can be disposed of in any
    /// order and from any thread: one that was made from this one goes on working.
    /// </summary>
    public abstract class NativeObject : IDisposable
    {
        private readonly Handle _handle;

        private protected NativeObject(IntPtr handle) => _handle = new Handle(handle);

        internal Ref Ref => _handle.IsClosed
            ? throw new ObjectDisposedException(ToString())
            : new Ref(_handle.DangerousGetHandle(), this);

        /// <summary>Frees the object. Using it afterwards throws ObjectDisposedException.</summary>
        public void Dispose()
        {
            _handle.Dispose();
            GC.SuppressFinalize(this);
        }

        internal static Ref RefOf(NativeObject? argument, string name) =>
            Errors.NotNull(argument, name).Ref;

        /// <summary>
        /// Gives a copy that was read earlier, unless the object has been disposed of.
        /// </summary>
        private protected T IfOpen<T>(T copy)
        {
            _ = Ref;
            return copy;
        }

        private sealed class Handle : SafeHandle
        {
            public Handle(IntPtr value) : base(IntPtr.Zero, ownsHandle: true) => SetHandle(value);

            public override bool IsInvalid => handle == IntPtr.Zero;

            protected override bool ReleaseHandle() => Native.wayfield_close(handle) == Code.Ok;
        }
    }

    /// <summary>Facts about the native library.</summary>
    public static class Library
    {
        /// <summary>Its version, such as "1.0.0".</summary>
        public static string Version => Marshal.PtrToStringUTF8(Native.wayfield_version());

        /// <summary>
        /// How many of its objects are open in this process, which helps to find a leak.
        /// </summary>
        public static int OpenObjects => Native.wayfield_open_handles();
    }
}
