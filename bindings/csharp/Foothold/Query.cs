#nullable enable
using System;
using System.Runtime.ExceptionServices;
using System.Runtime.InteropServices;

namespace Foothold
{
    /// <summary>Holds a query's callbacks for as long as it runs. They are called on its own thread.</summary>
    internal readonly unsafe ref struct Query
    {
        private static readonly Native.fh_filter_fn AcceptThunk = OnAccept;
        private static readonly Native.fh_debug_fn DrawThunk = OnDraw;
        private static readonly IntPtr AcceptPointer = Marshal.GetFunctionPointerForDelegate(AcceptThunk);
        internal static readonly IntPtr DrawPointer = Marshal.GetFunctionPointerForDelegate(DrawThunk);

        [ThreadStatic] private static (Accept? Accept, DrawItem? Draw, ExceptionDispatchInfo? Thrown) current;

        private readonly (Accept?, DrawItem?, ExceptionDispatchInfo?) outer;
        private readonly World? guarded;

        internal Query(World world, Filter? filter, Accept? accept, DrawItem? draw = null)
        {
            Filter chosen = filter ?? Filter.Default;
            chosen.AcceptPointer = accept is null ? chosen.AcceptPointer : AcceptPointer;
            Filter = chosen;
            outer = current;
            current = (accept, draw, null);
            guarded = accept is null && draw is null ? null : world;
            guarded?.Guard.Enter();
        }

        internal Filter Filter { get; }

        internal static void ThrowWhatCallbacksThrew() => current.Thrown?.Throw();

        public void Dispose()
        {
            guarded?.Guard.Leave();
            current = outer;
        }

        [MonoPInvokeCallback(typeof(Native.fh_filter_fn))]
        private static byte OnAccept(ColliderId collider, MoverId mover, void* context)
        {
            try
            {
                return (byte)(current.Thrown is null && current.Accept!(collider, mover) ? 1 : 0);
            }
            catch (Exception error)
            {
                current.Thrown = ExceptionDispatchInfo.Capture(error);
                return 0;
            }
        }

        [MonoPInvokeCallback(typeof(Native.fh_debug_fn))]
        private static void OnDraw(DebugItem* item, void* context)
        {
            try
            {
                current.Draw!(in *item);
            }
            catch (Exception error)
            {
                current.Thrown ??= ExceptionDispatchInfo.Capture(error);
            }
        }
    }
}
