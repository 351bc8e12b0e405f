#nullable enable
using System;
using System.Runtime.ExceptionServices;
using System.Threading;

namespace Foothold
{
    /// <summary>Keeps a callback from changing what called it, and its exception from unwinding through C.</summary>
    internal sealed class CallbackGuard
    {
        private int running;
        private ExceptionDispatchInfo? thrown;

        internal void Enter() => Interlocked.Increment(ref running);

        internal void Leave() => Interlocked.Decrement(ref running);

        internal void Keep(Exception error) =>
            Interlocked.CompareExchange(ref thrown, ExceptionDispatchInfo.Capture(error), null);

        internal void ThrowWhatWasKept()
        {
            if (thrown is not null)
            {
                Interlocked.Exchange(ref thrown, null)?.Throw();
            }
        }

        internal void RequireIdle()
        {
            if (running != 0)
            {
                throw new InvalidOperationException("A callback may read what called it, but not change it.");
            }
        }
    }

    /// <summary>Ahead-of-time compilers know this attribute by its name.</summary>
    [AttributeUsage(AttributeTargets.Method)]
    internal sealed class MonoPInvokeCallbackAttribute : Attribute
    {
        internal MonoPInvokeCallbackAttribute(Type type) => Type = type;

        internal Type Type { get; }
    }
}
