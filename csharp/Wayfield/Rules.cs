using System;

namespace Wayfield
{
    /// <summary>
    /// How an agent may move, and what a step costs. A rule that is null keeps the value that is
    /// usual for the grid, and infinity lifts a limit. A pathfinder copies its rules when it is
    /// made.
    /// </summary>
    // generate/rules.py writes the properties, and Write and Read.
    public sealed partial class Rules
    {
        internal static Options Open(Rules? rules) => Options.Of(
            rules,
            static (out IntPtr made) => Native.RulesNew(out made),
            static (self, to) => self.Write(to));

        internal static Rules Of(Ref source)
        {
            Native.RulesOf(source, out IntPtr handle);
            try
            {
                var rules = new Rules();
                rules.Read(new Ref(handle));
                return rules;
            }
            finally
            {
                Native.Close(new Ref(handle));
            }
        }
    }
}
