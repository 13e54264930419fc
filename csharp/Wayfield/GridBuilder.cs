using System;

namespace Wayfield
{
    /// <summary>
    /// Gathers what a grid is made from, for a grid with several layers, floors, hexagons or
    /// wrapped edges. It copies the arrays that it is given. Each method returns the builder.
    /// </summary>
    public sealed class GridBuilder : NativeObject
    {
        private readonly (int Width, int Height, int Depth) _size;

        /// <summary>
        /// Begins a grid of open cells. With a depth, the grid is a volume of that many floors.
        /// </summary>
        public GridBuilder(int width, int height, int? depth = null) : base(Open())
        {
            _size = (width, height, depth ?? 1);
            Ref.Set("width", width);
            Ref.Set("height", height);
            Ref.Set("depth", depth);
        }

        /// <summary>
        /// Sets a layer from a value for each cell, row by row and then floor by floor: the cell
        /// x, y is at <c>y * width + x</c>.
        /// </summary>
        /// <typeparam name="T">bool, byte, ushort, int, float or double.</typeparam>
        public GridBuilder Set<T>(Layer layer, ReadOnlySpan<T> values) where T : unmanaged
        {
            // To the library an empty layer is an absent one, which would hide a null array.
            if (values.IsEmpty) throw new ArgumentException("The layer is empty.", nameof(values));
            // As costs, an array that says where one can walk would make every wall a free cell.
            if (typeof(T) == typeof(bool) && layer != Layer.Walls)
            {
                throw new ArgumentException(
                    $"{layer} must be numbers. Give bools as Walls, where true is blocked.",
                    nameof(values));
            }
            Ref.SetArray(Words.Of(layer), values);
            return this;
        }

        /// <inheritdoc cref="Set{T}(Layer, ReadOnlySpan{T})"/>
        public GridBuilder Set<T>(Layer layer, T[] values) where T : unmanaged =>
            Set(layer, new ReadOnlySpan<T>(Errors.NotNull(values, nameof(values))));

        /// <summary>
        /// Sets a layer of a flat grid from an array whose indexes are in this order.
        /// </summary>
        /// <typeparam name="T">bool, byte, ushort, int, float or double.</typeparam>
        public unsafe GridBuilder Set<T>(Layer layer, T[,] values, AxisOrder order)
            where T : unmanaged
        {
            fixed (T* first = values) return Set(layer, first, SizeOf(values, order), order);
        }

        /// <summary>
        /// Sets a layer of a volume from an array whose indexes are in this order.
        /// </summary>
        /// <typeparam name="T">bool, byte, ushort, int, float or double.</typeparam>
        public unsafe GridBuilder Set<T>(Layer layer, T[,,] values, AxisOrder order)
            where T : unmanaged
        {
            fixed (T* first = values) return Set(layer, first, SizeOf(values, order), order);
        }

        /// <summary>
        /// Sets what the cells of each class cost, unless a pathfinder's rules say otherwise.
        /// </summary>
        public GridBuilder SetClassCosts(ReadOnlySpan<double> costs)
        {
            Ref.SetArray("class_costs", costs);
            return this;
        }

        /// <summary>
        /// Sets the size of a cell in the map's units, and in a volume the height of a floor.
        /// </summary>
        public GridBuilder SetCellSize(double x, double y, double? z = null)
        {
            Ref.SetArray<double>("cell_sizes", new[] { x, y });
            Ref.Set("cell_depth", z);
            return this;
        }

        /// <summary>Makes the cells hexagons.</summary>
        public GridBuilder SetHex(Hex hex)
        {
            Ref.SetChoice("hex", (int)hex, Words.Hex);
            return this;
        }

        /// <summary>Lets steps cross the grid's edges.</summary>
        public GridBuilder SetWrap(Wrap wrap)
        {
            Ref.SetChoice("wrap", (int)wrap, Words.Wrap);
            return this;
        }

        /// <summary>Makes the grid. The builder can then be changed, and used again.</summary>
        public Grid Build()
        {
            Native.GridFromLayers(Ref, out IntPtr grid);
            return new Grid(grid);
        }

        internal static (int Width, int Height, int Depth) SizeOf(Array values, AxisOrder order)
        {
            int last = Errors.NotNull(values, nameof(values)).Rank - 1;
            int Length(int axis) => axis >= 0 && axis <= last ? values.GetLength(axis) : 1;
            return order switch
            {
                AxisOrder.XY => (Length(0), Length(1), Length(2)),
                AxisOrder.YX => (Length(last), Length(last - 1), Length(last - 2)),
                _ => throw new ArgumentOutOfRangeException(
                    nameof(order), "Pass AxisOrder.XY or YX."),
            };
        }

        private static IntPtr Open()
        {
            Native.LayersNew(out IntPtr layers);
            return layers;
        }

        private unsafe GridBuilder Set<T>(
            Layer layer, T* values, (int, int, int) size, AxisOrder order)
            where T : unmanaged
        {
            if (size != _size)
            {
                FormattableString message =
                    $"In the order {order}, the array's size is {size}, not the grid's {_size}.";
                throw new ArgumentException(FormattableString.Invariant(message), nameof(values));
            }
            var (width, height, depth) = _size;
            int count = checked(width * height * depth);
            if (order == AxisOrder.YX) return Set(layer, new ReadOnlySpan<T>(values, count));
            var rows = new T[count];
            for (int x = 0; x < width; x++)
            {
                for (int y = 0; y < height; y++)
                {
                    for (int z = 0; z < depth; z++)
                    {
                        rows[(((z * height) + y) * width) + x] = *values++;
                    }
                }
            }
            return Set(layer, rows);
        }
    }
}
