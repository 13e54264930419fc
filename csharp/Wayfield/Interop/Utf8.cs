using System;
using System.Text;

namespace Wayfield
{
    internal static class Utf8
    {
        /// <summary>
        /// A text with a zero at its end, in the buffer if it fits there. Null gives an empty span,
        /// which is pinned as a null pointer.
        /// </summary>
        public static Span<byte> Encode(string? text, Span<byte> buffer, string name)
        {
            if (text is null) return default;
            // Not Contains, which allocates in Mono.
            if (text.AsSpan().IndexOf('\0') >= 0)
            {
                throw new ArgumentException("The text has a zero character in it.", name);
            }
            int count = Encoding.UTF8.GetByteCount(text);
            if (count >= buffer.Length) buffer = new byte[count + 1];
            buffer[Encoding.UTF8.GetBytes(text, buffer)] = 0;
            return buffer;
        }

        /// <summary>The reverse, for bytes whose last is that zero.</summary>
        public static string Decode(byte[] text) =>
            Encoding.UTF8.GetString(text, 0, text.Length - 1);
    }
}
