// Compares the installed package with the command's answers. tests/package/answers.py writes them
// to the folder that is this program's argument, and says what the columns are.

using System;
using System.Globalization;
using System.IO;
using System.Linq;
using Wayfield;

string[][] cases = File.ReadLines(Path.Combine(args[0], "cases.tsv")).Skip(1)
    .Select(line => line.Split('\t')).ToArray();
int wrong = 0;
foreach (string[] row in cases)
{
    var (status, cost, count) = Answer(row);
    double expected = row[8] == "inf" ? double.PositiveInfinity : Numbers(row[8])[0];
    bool close = cost == expected ||
        (double.IsFinite(expected) && Math.Abs(cost - expected) <= 1e-9 * expected);
    if (status.ToString() == Pascal(row[7]) && close && count == Numbers(row[9])[0]) continue;
    Console.Error.WriteLine($"{string.Join(" | ", row)}: C# gave {status}, {cost}, {count}");
    wrong++;
}
Console.WriteLine($"{cases.Length - wrong} of {cases.Length} answers are the command's.");
return wrong == 0 && cases.Length > 0 ? 0 : 1;

(Status, double, long) Answer(string[] row)
{
    using Grid grid = Grid.Load(Path.Combine(args[0], row[1]), With(new LoadOptions(), row[2]));
    using var finder = new Pathfinder(grid, With(new Rules(), row[3]));
    Cell[] starts = Cells(row[5]), goals = Cells(row[6]);
    if (row[0] == "route")
    {
        using Route route = finder.FindRoute(
            With(new Query { Starts = starts, Goals = goals }, row[4]));
        return (route.Status, route.Cost, route.Path.Length);
    }
    if (row[0] == "field")
    {
        using Field field = finder.FindField(With(new FieldQuery { Places = goals }, row[4]));
        var costs = new double[grid.Width * grid.Height * grid.Depth];
        field.CopyCosts(costs);
        return (field.Status, costs.Where(double.IsFinite).Max(), field.Reached);
    }
    using FleetPlan plan = finder.FindPlan(
        With(new FleetQuery { Starts = starts, Goals = goals }, row[4]));
    return (plan.Status, plan.Cost, plan.Makespan);
}

// Each option must be a property of the same name.
static T With<T>(T target, string options)
{
    foreach (string[] option in options.Split(' ', StringSplitOptions.RemoveEmptyEntries)
        .Select(o => o.Split('=')))
    {
        var property = typeof(T).GetProperty(Pascal(option[0]));
        property.SetValue(target, Value(
            Nullable.GetUnderlyingType(property.PropertyType) ?? property.PropertyType, option[1]));
    }
    return target;
}

static object Value(Type type, string text)
{
    if (type == typeof(string)) return text;
    if (type.IsEnum) return Enum.Parse(type, Pascal(text), ignoreCase: true);
    if (type == typeof(bool)) return text == "1";
    if (type == typeof(ReadOnlyMemory<Cell>)) return new ReadOnlyMemory<Cell>(Cells(text));
    if (text == "any") return Rules.AnyMoves;
    if (type.IsPrimitive) return Convert.ChangeType(text, type, CultureInfo.InvariantCulture);
    return Activator.CreateInstance(type, Numbers(text).Cast<object>().ToArray());
}

static string Pascal(string name) =>
    string.Concat(name.Split('_', '-').Select(word => char.ToUpperInvariant(word[0]) + word[1..]));

static double[] Numbers(string text) =>
    text.Split(new[] { ' ', ',' }, StringSplitOptions.RemoveEmptyEntries)
    .Select(word => double.Parse(word, CultureInfo.InvariantCulture)).ToArray();

static Cell[] Cells(string text) =>
    Numbers(text).Chunk(3).Select(cell => new Cell((int)cell[0], (int)cell[1], (int)cell[2]))
        .ToArray();
