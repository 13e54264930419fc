using System;
using System.Globalization;
using System.IO;
using System.Runtime.InteropServices;
using System.Text.RegularExpressions;

namespace Wayfield
{
    /// <summary>Turns the library's error codes into the usual exceptions.</summary>
    internal static class Errors
    {
        public static void Check(Code code)
        {
            if (code != Code.Ok) throw For(code);
        }

        /// <summary>As Check, but a buffer that was too small gives false.</summary>
        public static bool Fits(Code code)
        {
            if (code == Code.ErrorCapacity) return false;
            Check(code);
            return true;
        }

        public static T NotNull<T>(T? value, string name) where T : class =>
            value ?? throw new ArgumentNullException(name);

        public static string ExistingFile(string path)
        {
            if (File.Exists(NotNull(path, nameof(path))) || Directory.Exists(path)) return path;
            string message = path.Contains('\n', StringComparison.Ordinal)
                ? "Load takes a file's name. For its content, use Parse."
                : $"There is no file '{path}'.";
            throw new FileNotFoundException(message, path);
        }

        public static ArgumentException TooSmall(string name, int length, int needed) => new(
            FormattableString.Invariant(
                $"The buffer holds {length} elements, but the answer has {needed}."), name);

        /// <summary>The library puts its names in backticks: `max_cost` becomes MaxCost.</summary>
        public static string InCSharp(string message) =>
            Regex.Replace(message, "`([a-z_]+)`", match => Pascal(match.Groups[1].Value));

        public static string Pascal(string name) => CultureInfo.InvariantCulture.TextInfo
            .ToTitleCase(name).Replace("_", "", StringComparison.Ordinal);

        private static Exception For(Code code)
        {
            string message = InCSharp(Marshal.PtrToStringUTF8(Native.wayfield_error_message()));
            return code switch
            {
                Code.ErrorArgument => new ArgumentException(message),
                // The types rule out a handle of the wrong kind, so another thread has closed it.
                Code.ErrorHandle => new ObjectDisposedException(null, message),
                Code.ErrorMemory => new InsufficientMemoryException(message),
                _ => new InvalidOperationException(message),
            };
        }
    }
}
