using System;
using System.Runtime.InteropServices;

namespace Wayfield
{
    /// <summary>
    /// Fills a buffer and writes the full count, or returns false if it is too small.
    /// </summary>
    internal unsafe delegate bool Filler(void* buffer, int capacity, int* count);

    /// <summary>
    /// A handle as an argument of one call, with the object that must not be finalized during that
    /// call. It also reads and writes the handle's properties. The default is the null handle.
    /// </summary>
    /// <remarks>
    /// It counts no references. The library never follows a handle as a pointer, and it keeps an
    /// object until the calls that use it are over, so a close from another thread is harmless.
    /// </remarks>
    internal readonly unsafe struct Ref
    {
        public Ref(IntPtr value, object? owner = null) => (Value, Owner) = (value, owner);

        public IntPtr Value { get; }

        public object? Owner { get; }

        /// <summary>
        /// Asks for the count and then the elements, again if their number changed.
        /// </summary>
        public static T[] Fetch<T>(Filler fill) where T : unmanaged
        {
            int count = 0;
            while (true)
            {
                var values = new T[count];
                fixed (T* first = values) fill(first, values.Length, &count);
                if (count == values.Length) return values;
            }
        }

        public static string FetchText(Filler fill) => Utf8.Decode(Fetch<byte>(fill));

        public void Set(string name, double? value)
        {
            if (value is null) return;
            if (double.IsNaN(value.Value))
            {
                throw new ArgumentException($"{Errors.Pascal(name)} must be a number, not NaN.");
            }
            Native.SetNumber(this, name, value.Value);
        }

        public void Set(string name, string? text)
        {
            if (text is not null) Native.SetText(this, name, text);
        }

        public void SetIf(string name, bool flag)
        {
            if (flag) Native.SetNumber(this, name, 1);
        }

        public void SetChoice(string name, int? choice, string[] words)
        {
            if (choice is not null) Set(name, Word(name, choice.Value, words));
        }

        /// <summary>The library's word for a member of an enum.</summary>
        public static string Word(string name, int choice, string[] words) =>
            choice >= 0 && choice < words.Length
                ? words[choice]
                : throw new ArgumentOutOfRangeException(
                    Errors.Pascal(name), choice, "The enum has no such member.");

        public void SetCells(string name, ReadOnlySpan<Cell> cells)
        {
            if (cells.IsEmpty) return;
            fixed (Cell* first = cells) Native.SetCells(this, name, first, cells.Length);
        }

        public void SetArray<T>(string name, ReadOnlySpan<T> values) where T : unmanaged
        {
            fixed (T* first = values)
            {
                Native.SetArray(this, name, TypeOf<T>(), first, values.Length);
            }
        }

        /// <summary>Sets a list of numbers, unless it is empty.</summary>
        public void SetList<T>(string name, ReadOnlyMemory<T> values) where T : unmanaged
        {
            if (!values.IsEmpty) SetArray(name, values.Span);
        }

        /// <summary>Sets a list of structs of doubles, unless it is empty.</summary>
        public void SetRows<T>(string name, ReadOnlySpan<T> rows) where T : unmanaged
        {
            if (!rows.IsEmpty) SetArray(name, MemoryMarshal.Cast<T, double>(rows));
        }

        /// <summary>
        /// The same for a rule, where an empty list overrides the map's usual one.
        /// </summary>
        public void SetRule<T>(string name, T[]? rows) where T : unmanaged
        {
            if (rows is not null)
            {
                SetArray(name, MemoryMarshal.Cast<T, double>(new ReadOnlySpan<T>(rows)));
            }
        }

        public double Number(string name)
        {
            double value;
            Native.GetNumber(this, name, &value);
            return value;
        }

        public double? OptionalNumber(string name) =>
            Number(name) is var value && !double.IsNaN(value) ? value : null;

        public int Whole(string name) => (int)Number(name);

        public bool Flag(string name) => Number(name) != 0;

        public string Text(string name)
        {
            Ref self = this;
            return FetchText(
                (to, room, count) => Native.GetText(self, name, (byte*)to, room, count));
        }

        public string[] Lines(string name) => Text(name).Split('\n')[..^1];

        public Cell[] Cells(string name)
        {
            Cell[] cells = Array.Empty<Cell>();
            Read(name, ref cells);
            return cells;
        }

        public T[] Numbers<T>(string name) where T : unmanaged
        {
            T[] values = Array.Empty<T>();
            Read(name, ref values);
            return values;
        }

        public T[] Rows<T>(string name) where T : unmanaged =>
            MemoryMarshal.Cast<double, T>(Numbers<double>(name)).ToArray();

        /// <summary>
        /// Reads cells or numbers into an array that it replaces if it is too small.
        /// </summary>
        public Span<T> Read<T>(string name, ref T[] buffer) where T : unmanaged
        {
            T[] values = buffer;
            int count;
            while ((count = Fill<T>(name, values)) > values.Length)
            {
                buffer = values = new T[Math.Max(count, values.Length + (values.Length / 2))];
            }
            return values.AsSpan(0, count);
        }

        /// <summary>
        /// Reads cells or numbers into the caller's buffer, and gives their count.
        /// </summary>
        public int Copy<T>(string name, Span<T> destination) where T : unmanaged
        {
            int count = Fill(name, destination);
            if (count <= destination.Length) return count;
            throw Errors.TooSmall(nameof(destination), destination.Length, count);
        }

        /// <summary>The length of an array of numbers, without copying it.</summary>
        public int Count(string name) => Fill<double>(name, default);

        private int Fill<T>(string name, Span<T> buffer) where T : unmanaged
        {
            int count;
            fixed (T* first = buffer)
            {
                _ = typeof(T) == typeof(Cell)
                    ? Native.GetCells(this, name, (Cell*)first, buffer.Length, &count)
                    : Native.GetArray(this, name, TypeOf<T>(), first, buffer.Length, &count);
            }
            return count;
        }

        private static int TypeOf<T>() => (int)(
            typeof(T) == typeof(byte) || typeof(T) == typeof(bool) ? ElementType.Uint8
            : typeof(T) == typeof(ushort) ? ElementType.Uint16
            : typeof(T) == typeof(int) ? ElementType.Int32
            : typeof(T) == typeof(float) ? ElementType.Float32
            : typeof(T) == typeof(double) ? ElementType.Float64
            : throw new ArgumentException(
                $"Elements must be bool, byte, ushort, int, float or double, not {typeof(T)}."));
    }
}
