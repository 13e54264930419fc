// Prints the cost of the route in a map file, from the start that it marks to its goal.
//
//   dotnet build --source ../../build/packages --output bin
//   dotnet bin/Route.dll ../maze.txt

using System;
using System.Globalization;
using System.IO;
using Wayfield;

public static class Program
{
    public static int Main(string[] args)
    {
        if (args.Length != 1) return Fail("give the name of one map file");
        try
        {
            return PrintCost(args[0]);
        }
        catch (Exception error) when (error is ArgumentException || error is IOException)
        {
            return Fail(error.Message);
        }
    }

    private static int PrintCost(string path)
    {
        using (Grid map = Grid.Load(path))
        using (var finder = new Pathfinder(map)) // With no rules, it has the map's usual ones.
        {
            var query = new Query { Starts = map.Starts, Goals = map.Goals };
            if (query.Starts.IsEmpty || query.Goals.IsEmpty)
            {
                return Fail("the map must mark a start and a goal");
            }
            using (Route route = finder.FindRoute(query))
            {
                if (!route.Found) return Fail(finder.WhyNoRoute(query));
                Console.WriteLine(route.Cost.ToString("R", CultureInfo.InvariantCulture));
                return 0;
            }
        }
    }

    private static int Fail(string message)
    {
        Console.Error.WriteLine("route: " + message);
        return 1;
    }
}
