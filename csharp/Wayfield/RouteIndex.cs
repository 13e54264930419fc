using System;
using System.Collections.Generic;

namespace Wayfield
{
    /// <summary>
    /// Data that is computed once for a map that seldom changes. It makes routes faster, and
    /// changes no cost. To use it, make a <see cref="Pathfinder"/> from it.
    /// </summary>
    public sealed unsafe class RouteIndex : NativeObject
    {
        /// <summary>Builds an index on this many threads, where 0 is every core.</summary>
        public RouteIndex(Grid grid, Rules? rules = null, int threads = 1)
            : base(Open(grid, rules, threads)) { }

        private RouteIndex(IntPtr handle) : base(handle) { }

        /// <summary>The memory that it takes, in bytes.</summary>
        public long Bytes => (long)Ref.Number("bytes");

        /// <summary>
        /// Whether the grid has been edited since the index was built. Routes are still the
        /// cheapest.
        /// </summary>
        public bool IsOutdated => Ref.Flag("outdated");

        /// <summary>What looked wrong in the index's file, though it could be read.</summary>
        public IReadOnlyList<string> Warnings =>
            Array.ConvertAll(Ref.Lines("warnings"), Errors.InCSharp);

        /// <summary>
        /// Reads an index from a file. It must have been built on an equal grid under equal rules.
        /// </summary>
        public static RouteIndex Load(string path, Grid grid, Rules? rules = null)
        {
            using Options given = Grid.OpenRules(grid, rules);
            Native.IndexLoad(
                Errors.ExistingFile(path), RefOf(grid, nameof(grid)), given.Ref, out IntPtr index);
            return new RouteIndex(index);
        }

        /// <summary>The same for the bytes of that file, such as a game's asset.</summary>
        public static RouteIndex Parse(ReadOnlySpan<byte> bytes, Grid grid, Rules? rules = null)
        {
            using Options given = Grid.OpenRules(grid, rules);
            IntPtr index;
            fixed (byte* first = bytes)
            {
                Native.IndexParse(
                    first, bytes.Length, RefOf(grid, nameof(grid)), given.Ref, out index);
            }
            return new RouteIndex(index);
        }

        /// <summary>Writes the index to a file, whole or not at all.</summary>
        public void Save(string path) => Native.IndexSave(Ref, Errors.NotNull(path, nameof(path)));

        /// <summary>Gives the bytes that <see cref="Save"/> would write.</summary>
        public byte[] Encode() =>
            Ref.Fetch<byte>((to, room, count) => Native.IndexEncode(Ref, to, room, count));

        private static IntPtr Open(Grid grid, Rules? rules, int threads)
        {
            using Options given = Grid.OpenRules(grid, rules);
            Native.IndexNew(RefOf(grid, nameof(grid)), given.Ref, threads, out IntPtr index);
            return index;
        }
    }
}
