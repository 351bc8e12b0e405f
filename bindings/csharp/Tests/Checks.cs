using System;

namespace Foothold.Tests
{
    internal static class Checks
    {
        internal static void Expect(bool holds, string what)
        {
            if (!holds)
            {
                throw new InvalidProgramException($"Failed: {what}");
            }
        }

        internal static T Throws<T>(Action action) where T : Exception
        {
            try
            {
                action();
            }
            catch (T error)
            {
                return error;
            }
            throw new InvalidProgramException($"Failed: there was no {typeof(T).Name}");
        }
    }
}
