using System;
using System.Collections.Generic;
using System.Linq;
using System.Text;
using System.Text.RegularExpressions;

namespace Wayfield
{
    /// <summary>The coordinates of a point on a map that was read from a file.</summary>
    public enum Coordinates
    {
        /// <summary>The file's own, such as metres or pixels.</summary>
        Map,
        /// <summary>Longitude and latitude, in degrees.</summary>
        LonLat,
    }

    public sealed unsafe partial class Grid
    {
        private Cell[]? _starts;
        private Cell[]? _goals;

        /// <summary>The starts that the map's file marks.</summary>
        public ReadOnlyMemory<Cell> Starts => IfOpen(_starts ??= Ref.Cells("starts"));

        /// <summary>The goals that the map's file marks.</summary>
        public ReadOnlyMemory<Cell> Goals => IfOpen(_goals ??= Ref.Cells("goals"));

        /// <summary>The name of the format that the map was read as.</summary>
        public string Format => Ref.Text("format");

        /// <summary>What looked wrong in the map's file, though it could be read.</summary>
        public IReadOnlyList<string> Warnings =>
            Array.ConvertAll(Ref.Lines("warnings"), Errors.InCSharp);

        /// <summary>The names of the places that the map's file marks.</summary>
        public IReadOnlyList<string> Markers => Ref.Lines("markers");

        /// <summary>
        /// Reads a map file of any format, with its starts, goals and usual rules.
        /// </summary>
        /// <exception cref="System.IO.FileNotFoundException">There is no such file.</exception>
        /// <exception cref="ArgumentException">The file or an option was refused.</exception>
        public static Grid Load(string path, LoadOptions? options = null)
        {
            using Options given = LoadOptions.Open(options);
            Native.MapLoad(Errors.ExistingFile(path), given.Ref, out IntPtr grid);
            return new Grid(grid);
        }

        /// <summary>Reads a map from the bytes of its file, such as a game's asset.</summary>
        /// <param name="bytes">What the file holds.</param>
        /// <param name="options">How to read it.</param>
        /// <param name="name">What to call the file in messages.</param>
        public static Grid Parse(
            ReadOnlySpan<byte> bytes, LoadOptions? options = null, string? name = null)
        {
            using Options given = LoadOptions.Open(options);
            IntPtr grid;
            fixed (byte* first = bytes)
            {
                Native.MapParse(first, bytes.Length, name, given.Ref, out grid);
            }
            return new Grid(grid);
        }

        /// <summary>Reads a map from a text, such as rows of "." and "#".</summary>
        public static Grid Parse(string text, LoadOptions? options = null)
        {
            try
            {
                return Parse(Encoding.UTF8.GetBytes(Errors.NotNull(text, nameof(text))), options);
            }
            catch (ArgumentException refusal)
                when (text is not null && Regex.IsMatch(text, @"^.*\w\.[A-Za-z]\w+\z"))
            {
                throw new ArgumentException(
                    $"Parse takes a file's content, not its name. Use Grid.Load for '{text}'.",
                    refusal);
            }
        }

        /// <summary>Gives the cells of one of the <see cref="Markers"/>.</summary>
        public Cell[] GetMarker(string name)
        {
            Errors.NotNull(name, nameof(name));
            IReadOnlyList<string> names = Markers;
            if (!names.Contains(name))
            {
                throw new ArgumentException($"The map has no marker '{name}'. " + (names.Count > 0
                    ? $"It has '{string.Join("', '", names)}'."
                    : "Name objects in Tiled, or add symbols to LoadOptions.Markers."));
            }
            return Ref.Fetch<Cell>(
                (to, room, count) => Native.MapMarker(Ref, name, (Cell*)to, room, count));
        }

        /// <summary>Finds the cell at a point, on a map whose file has coordinates.</summary>
        public Cell CellAt(Point point, Coordinates coordinates = Coordinates.Map, int floor = 0)
        {
            Cell cell;
            Native.MapCellAt(Ref, Words.Of(coordinates), point.X, point.Y, floor, &cell);
            return cell;
        }

        /// <summary>
        /// Finds the point at a cell's centre, on a map whose file has coordinates.
        /// </summary>
        public Point CentreOf(Cell cell, Coordinates coordinates = Coordinates.Map)
        {
            Point point;
            Native.MapPoints(Ref, Words.Of(coordinates), &cell, 1, (double*)&point);
            return point;
        }
    }
}
