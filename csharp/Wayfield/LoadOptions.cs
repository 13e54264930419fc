using System;
using System.Collections.Generic;

namespace Wayfield
{
    /// <summary>
    /// How to read a map. Each option is the command's flag of the same name, and null leaves it
    /// out. The options that few games need are set by name, with the Set methods.
    /// </summary>
    public sealed class LoadOptions
    {
        private readonly List<Action<Ref>> _named = new();

        /// <summary>What the file's numbers are, such as "walls", "costs" or "heights".</summary>
        public string? As { get; set; }

        /// <summary>
        /// What the symbols, colours or tiles of the map mean, such as "~=3,T=wall".
        /// </summary>
        public string? Legend { get; set; }

        /// <summary>
        /// Symbols, numbers or colours whose cells <see cref="Grid.GetMarker"/> can then list.
        /// </summary>
        public ICollection<string> Markers { get; } = new List<string>();

        /// <summary>Whether the cells are hexagons.</summary>
        public Hex? Hex { get; set; }

        /// <summary>Which edges a step can cross.</summary>
        public Wrap? Wrap { get; set; }

        /// <summary>The size of a cell, in the map's units.</summary>
        public Point? CellSize { get; set; }

        /// <summary>The property of a Tiled map's tiles that holds their cost.</summary>
        public string? CostProperty { get; set; }

        /// <summary>The layers of a Tiled map in which every tile is a wall.</summary>
        public ICollection<string> WallLayer { get; } = new List<string>();

        /// <summary>
        /// Sets the option of this name, such as "fences", to a text or a path, and returns these
        /// options. For a flag that repeats, such as "floors", each call adds one.
        /// </summary>
        public LoadOptions Set(string name, string text)
        {
            Errors.NotNull(name, nameof(name));
            Errors.NotNull(text, nameof(text));
            _named.Add(to => to.Set(name, text));
            return this;
        }

        /// <summary>
        /// Sets the option of this name, such as "band", to a number, and returns these options.
        /// </summary>
        public LoadOptions Set(string name, double number)
        {
            Errors.NotNull(name, nameof(name));
            _named.Add(to => to.Set(name, number));
            return this;
        }

        /// <summary>
        /// Sets the option of this name, such as "nodata", to a list, and returns these options.
        /// </summary>
        public LoadOptions Set(string name, ReadOnlySpan<double> numbers)
        {
            Errors.NotNull(name, nameof(name));
            double[] copy = numbers.ToArray();
            _named.Add(to => to.SetArray<double>(name, copy));
            return this;
        }

        internal static Options Open(LoadOptions? options) => Options.Of(
            options,
            static (out IntPtr made) => Native.LoadOptionsNew(out made),
            static (self, to) => self.Write(to));

        private void Write(Ref to)
        {
            to.Set("as", As);
            to.Set("legend", Legend);
            foreach (string marker in Markers)
            {
                to.Set("markers", Errors.NotNull(marker, nameof(Markers)));
            }
            to.SetChoice("hex", (int?)Hex, Words.Hex);
            to.SetChoice("wrap", (int?)Wrap, Words.Wrap);
            if (CellSize is { } size) to.SetRows<Point>("cell_size", new[] { size });
            to.Set("cost_property", CostProperty);
            foreach (string layer in WallLayer)
            {
                to.Set("wall_layer", Errors.NotNull(layer, nameof(WallLayer)));
            }
            foreach (Action<Ref> set in _named) set(to);
        }
    }
}
