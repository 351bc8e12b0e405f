// With no arguments it runs the tests. Otherwise it is the replay that C and Node play too.
using System;
using System.Reflection;
using Foothold.Tests;

if (args.Length == 2)
{
    Console.WriteLine($"{Replay.Run(restoring: args[0] == "restore", args[1]):x16}");
    return;
}
foreach (MethodInfo test in typeof(Walks).GetMethods(BindingFlags.Public | BindingFlags.Static))
{
    test.CreateDelegate<Action>()();
    Console.WriteLine($"passed: {test.Name}");
}
