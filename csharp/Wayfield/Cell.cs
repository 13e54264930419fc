using System;
using System.Runtime.InteropServices;

namespace Wayfield
{
    /// <summary>
    /// A column, a row and a floor, counted from 0 at the top left. A tuple such as <c>(3, 4)</c>
    /// converts to a cell.
    /// </summary>
    public readonly partial struct Cell : IEquatable<Cell>
    {
        /// <summary>Makes a cell. On a flat map, leave out the floor.</summary>
        public Cell(int x, int y, int z = 0) => (_x, _y, _z) = (x, y, z);

        /// <summary>The column.</summary>
        public int X => _x;

        /// <summary>The row.</summary>
        public int Y => _y;

        /// <summary>The floor, which is 0 on a flat map.</summary>
        public int Z => _z;

        /// <summary>Makes a cell from its column and row.</summary>
        public static implicit operator Cell((int X, int Y) cell) => new(cell.X, cell.Y);

        /// <summary>Makes a cell from its column, row and floor.</summary>
        public static implicit operator Cell((int X, int Y, int Z) cell) =>
            new(cell.X, cell.Y, cell.Z);

        /// <summary>Whether two cells are the same.</summary>
        public static bool operator ==(Cell left, Cell right) => left.Equals(right);

        /// <summary>Whether two cells differ.</summary>
        public static bool operator !=(Cell left, Cell right) => !left.Equals(right);

        /// <summary>Gives the column and the row, as in <c>var (x, y) = cell</c>.</summary>
        public void Deconstruct(out int x, out int y) => (x, y) = (_x, _y);

        /// <summary>Gives the column, the row and the floor.</summary>
        public void Deconstruct(out int x, out int y, out int z) => (x, y, z) = (_x, _y, _z);

        /// <summary>Whether this is the same cell as another.</summary>
        public bool Equals(Cell other) => _x == other._x && _y == other._y && _z == other._z;

        /// <inheritdoc/>
        public override bool Equals(object? obj) => obj is Cell other && Equals(other);

        /// <inheritdoc/>
        public override int GetHashCode() => HashCode.Combine(_x, _y, _z);

        /// <summary>Gives "(x, y)", or "(x, y, z)" off floor 0, in every culture.</summary>
        public override string ToString() =>
            FormattableString.Invariant(
                _z == 0 ? (FormattableString)$"({_x}, {_y})" : $"({_x}, {_y}, {_z})");
    }

    /// <summary>A block of cells, given by its first cell and its size.</summary>
    public readonly partial struct Box
    {
        /// <summary>Makes a rectangle on a flat map.</summary>
        public Box(int x, int y, int width, int height) : this(x, y, 0, width, height, 1) { }

        /// <summary>Makes a block in a volume.</summary>
        public Box(int x, int y, int z, int width, int height, int depth) =>
            (_x, _y, _z, _width, _height, _depth) = (x, y, z, width, height, depth);

        /// <summary>The cell with the lowest column, row and floor.</summary>
        public Cell First => new(_x, _y, _z);

        /// <summary>The number of columns.</summary>
        public int Width => _width;

        /// <summary>The number of rows.</summary>
        public int Height => _height;

        /// <summary>The number of floors.</summary>
        public int Depth => _depth;
    }

    /// <summary>A position, an offset, a direction or a size, which need not be whole.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public readonly struct Point
    {
        /// <summary>Makes a point.</summary>
        public Point(double x, double y) => (X, Y) = (x, y);

        /// <summary>The part along a row, toward the east.</summary>
        public double X { get; }

        /// <summary>The part along a column. Among cells it grows toward the south.</summary>
        public double Y { get; }

        /// <summary>Gives "(x, y)", in every culture.</summary>
        public override string ToString() => FormattableString.Invariant($"({X}, {Y})");
    }

    /// <summary>
    /// A corner of an any-angle route. The centres of cells have whole coordinates.
    /// </summary>
    [StructLayout(LayoutKind.Sequential)]
    public readonly struct Corner
    {
        /// <summary>The column.</summary>
        public double X { get; }

        /// <summary>The row.</summary>
        public double Y { get; }

        /// <summary>The floor.</summary>
        public double Z { get; }
    }

    /// <summary>
    /// Where a vehicle is on its route. The centres of cells have whole coordinates.
    /// </summary>
    [StructLayout(LayoutKind.Sequential)]
    public readonly struct VehiclePose
    {
        /// <summary>The column.</summary>
        public double X { get; }

        /// <summary>The row.</summary>
        public double Y { get; }

        /// <summary>The way that it faces, in degrees anticlockwise from east.</summary>
        public double Heading { get; }

        /// <summary>Whether it is reversing.</summary>
        public bool IsReversing => Reverse != 0;

        private double Reverse { get; }
    }
}
