using System;
using System.Collections.Generic;
using System.Globalization;
using System.Linq;
using System.Reflection;

namespace Wayfield.Tests
{
    /// <summary>
    /// Runs each public method of each class whose name ends in Tests, from the checkout's root.
    /// </summary>
    internal static class Program
    {
        private static int Main(string[] args)
        {
            if (args.Contains("--bench")) return Overhead.Print();
            MethodInfo[] tests = typeof(Program).Assembly.GetTypes()
                .Where(type => type.Name.EndsWith("Tests", StringComparison.Ordinal))
                .SelectMany(type => type.GetMethods(BindingFlags.Public | BindingFlags.Static))
                    .ToArray();
            int failed = 0;
            foreach (MethodInfo test in tests)
            {
                try
                {
                    CultureInfo.CurrentCulture = OddCulture();
                    test.Invoke(null, null);
                }
                catch (TargetInvocationException failure)
                {
                    Console.Error.WriteLine(
                        $"{test.DeclaringType!.Name}.{test.Name}: {failure.InnerException}");
                    failed++;
                }
            }
            Console.WriteLine($"{tests.Length - failed} of {tests.Length} C# tests passed.");
            return failed == 0 && tests.Length > 0 ? 0 : 1;
        }

        /// <summary>
        /// Every test runs in it, so a number that passes through a culture comes out wrong.
        /// </summary>
        private static CultureInfo OddCulture()
        {
            var culture = (CultureInfo)CultureInfo.InvariantCulture.Clone();
            culture.NumberFormat.NumberDecimalSeparator = ",";
            culture.NumberFormat.NumberGroupSeparator = ".";
            culture.NumberFormat.NegativeSign = "~";
            return culture;
        }
    }

    internal static class Expect
    {
        public static void True(bool condition, string what = "the condition")
        {
            if (!condition) throw new InvalidOperationException($"Expected {what}.");
        }

        public static void Equal<T>(T expected, T actual) =>
            True(EqualityComparer<T>.Default.Equals(expected, actual),
                $"{expected}, but got {actual}");

        public static void Near(double expected, double actual) => True(
            expected == actual ||
                (double.IsFinite(expected) && Math.Abs(expected - actual) <= 1e-6 * expected),
            $"{expected}, but got {actual}");

        public static void Items<T>(ReadOnlySpan<T> actual, params T[] expected) =>
            Equal(string.Join(" ", expected), string.Join(" ", actual.ToArray()));

        public static void Throws<T>(Action action, string words = "") where T : Exception
        {
            try
            {
                action();
            }
            catch (T thrown)
            {
                Equal(typeof(T), thrown.GetType());
                True(thrown.Message.Contains(words, StringComparison.Ordinal),
                    $"'{words}' in '{thrown.Message}'");
                return;
            }
            True(false, typeof(T).Name);
        }
    }
}
