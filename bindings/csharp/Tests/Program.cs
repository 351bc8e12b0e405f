// With no arguments it runs the tests. Otherwise it is the replay that C and Node play too.
using System;
using System.Linq;
using System.Reflection;
using Foothold.Tests;

if (args.Length == 2)
{
    ulong hash = args[0] switch
    {
        "level" => Replay.WalkLevel(args[1]),
        "bake" => Replay.Bake(args[1]),
        _ => Replay.Run(restoring: args[0] == "restore", args[1]),
    };
    Console.WriteLine($"{hash:x16}");
    return;
}
var suites = typeof(Replay).Assembly.GetTypes().Where(type => type.Name.EndsWith("Walks", StringComparison.Ordinal));
foreach (MethodInfo test in suites.SelectMany(suite => suite.GetMethods(BindingFlags.Public | BindingFlags.Static)))
{
    ((Action)test.CreateDelegate(typeof(Action)))();
    Console.WriteLine($"passed: {test.Name}");
}
