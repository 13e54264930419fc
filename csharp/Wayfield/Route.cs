using System;
using System.Linq;

namespace Wayfield
{
    /// <summary>What a search found, where the path itself went into your buffer.</summary>
    public readonly partial struct PathResult
    {
        internal PathResult(Status status, double cost, int count) =>
            (_status, _cost, _count) = ((int)status, cost, count);

        /// <summary>How the search ended.</summary>
        public Status Status => (Status)_status;

        /// <summary>Whether there is a path, as with the status Found or Closest.</summary>
        public bool Found => _count > 0;

        /// <summary>What the path costs, which is infinity if there is none.</summary>
        public double Cost => _cost;

        /// <summary>
        /// The number of cells in the path, both ends included. It is 0 if there is none.
        /// </summary>
        public int Count => _count;
    }

    /// <summary>The answer to a query. Later edits to the grid do not change it.</summary>
    public sealed unsafe class Route : NativeObject
    {
        private readonly bool _isUnfinished;
        private Cell[]? _path;
        private Cell[]? _waypoints;
        private Corner[]? _points;
        private VehiclePose[]? _poses;

        internal Route(IntPtr handle, bool isUnfinished = false) : base(handle) =>
            _isUnfinished = isUnfinished;

        /// <summary>How the search ended.</summary>
        public Status Status => (Status)Ref.Whole("status") switch
        {
            not Status.Found when _isUnfinished => Status.TimedOut,
            var status => status,
        };

        /// <inheritdoc cref="PathResult.Found"/>
        public bool Found => Status is Status.Found or Status.Closest;

        /// <summary>What the route costs, which is infinity if there is none.</summary>
        public double Cost => Ref.Number("cost");

        /// <summary>Whether the route is proven to be the cheapest.</summary>
        public bool IsExact => Ref.Flag("exact");

        /// <summary>
        /// With <see cref="Query.Visit"/>: no order of the visits costs less than this.
        /// </summary>
        public double? LowerBound => Ref.OptionalNumber("lower_bound");

        /// <summary>
        /// Every cell from the start to the goal, both included. It is empty if there is no route.
        /// </summary>
        public ReadOnlySpan<Cell> Path => IfOpen(_path ??= Ref.Cells("path"));

        /// <summary>
        /// With <see cref="Query.Smooth"/>: the cells between which to walk in straight lines.
        /// </summary>
        public ReadOnlySpan<Cell> Waypoints => IfOpen(_waypoints ??= Ref.Cells("waypoints"));

        /// <summary>At any angle: the ends of the route's straight lines.</summary>
        public ReadOnlySpan<Corner> Points => IfOpen(_points ??= Ref.Rows<Corner>("points"));

        /// <summary>
        /// The positions in <see cref="Points"/> from which the route jumps, as by a link.
        /// </summary>
        public ReadOnlySpan<int> Breaks => Ref.Numbers<int>("breaks");

        /// <summary>
        /// For a vehicle: where it is and which way it faces, at short intervals.
        /// </summary>
        public ReadOnlySpan<VehiclePose> Poses => IfOpen(_poses ??= Ref.Rows<VehiclePose>("poses"));

        /// <summary>
        /// Each link that the route takes: the position in the path that it leaves, and its number.
        /// </summary>
        public ReadOnlySpan<(int Position, int Link)> Links
        {
            get
            {
                int[] rows = Ref.Numbers<int>("links");
                return Enumerable.Range(0, rows.Length / 2)
                    .Select(i => (rows[2 * i], rows[(2 * i) + 1])).ToArray();
            }
        }

        /// <summary>
        /// The positions in <see cref="Query.Visit"/>, in the order that the route passes them.
        /// </summary>
        public ReadOnlySpan<int> Order => Ref.Numbers<int>("order");

        /// <summary>
        /// The positions in <see cref="Query.Visit"/> of the cells that cannot be reached.
        /// </summary>
        public ReadOnlySpan<int> Unreached => Ref.Numbers<int>("unreached");

        /// <summary>Among busy cells: the tick of the path's first cell.</summary>
        public long? StartTime => (long?)Ref.OptionalNumber("start_time");

        /// <summary>The name of the search that was used, such as "jps" or "index".</summary>
        public string Algorithm => Ref.Text("algorithm");

        /// <summary>The number of cells that the search expanded.</summary>
        public long Expanded => (long)Ref.Number("expanded");

        /// <summary>Writes the route to a file, in the format that the extension names.</summary>
        public void Save(string path) => Native.Save(Ref, Errors.NotNull(path, nameof(path)));

        /// <summary>Gives the bytes of that file, for a format such as "json" or "csv".</summary>
        public byte[] Encode(string format) => Encode(Ref, format);

        internal static byte[] Encode(Ref answer, string format)
        {
            Errors.NotNull(format, nameof(format));
            return Ref.Fetch<byte>(
                (to, room, count) => Native.Encode(answer, format, to, room, count));
        }

        /// <summary>Copies a native route as FindPath would give it, and closes it.</summary>
        internal static PathResult Take(IntPtr handle, ref Cell[] path)
        {
            var route = new Ref(handle);
            try
            {
                int count = route.Read("waypoints", ref path).Length;
                if (count == 0) count = route.Read("path", ref path).Length;
                return new PathResult((Status)route.Whole("status"), route.Number("cost"), count);
            }
            finally
            {
                Native.Close(route);
            }
        }
    }
}
