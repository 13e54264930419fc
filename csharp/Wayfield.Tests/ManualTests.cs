using System;
using System.Globalization;
using System.IO;

namespace Wayfield.Tests
{
    // generate/manual.py writes the other part, which lists the examples.
    internal static partial class ManualTests
    {
        public static void ExamplesPrintWhatTheManualSays()
        {
            CultureInfo.CurrentCulture = CultureInfo.InvariantCulture;
            Expect.True(s_programs.Length > 0);
            TextWriter console = Console.Out;
            foreach (var (place, run, prints) in s_programs)
            {
                using var printed = new StringWriter { NewLine = "\n" };
                Console.SetOut(printed);
                try
                {
                    run();
                }
                finally
                {
                    Console.SetOut(console);
                }
                Expect.True(printed.ToString() == prints,
                    $"{place} to print\n{prints}but it printed\n{printed}");
            }
        }
    }
}
