#nullable enable
using System;
using System.Runtime.InteropServices;
using System.Text;

namespace Foothold
{
    /// <summary>Runs before each step, on the server and on each client, where it runs again for each tick that is
    /// replayed. Move your lifts here, and clients predict them exactly. What it does must depend only on the tick and
    /// the world. It must not create or dispose of anything.</summary>
    public delegate void BeforeStep(World world, uint tick);

    /// <summary>A server or a client. It holds native memory until it or its world is disposed.</summary>
    public abstract unsafe class NetEnd : IDisposable
    {
        private static readonly Native.fh_tick_fn TickThunk = OnTick;

        private readonly BeforeStep? beforeStep;
        private GCHandle self;
        private IntPtr handle;
        private bool inCallback;

        private protected NetEnd(World world, BeforeStep? beforeStep) => (World, this.beforeStep) = (world, beforeStep);

        private protected delegate Result Create(IntPtr level, IntPtr beforeStep, IntPtr context, IntPtr* made);

        public World World { get; }

        public bool IsDisposed => handle == IntPtr.Zero;

        /// <summary>Holds the packet that was last given out.</summary>
        private protected byte[] Outgoing { get; } = new byte[Constants.MaxPacketSize];

        private protected IntPtr Readable =>
            IsDisposed ? throw new ObjectDisposedException(GetType().Name)
            : inCallback ? throw new InvalidOperationException("BeforeStep may change the world, but not use what called it.")
            : handle;

        private protected IntPtr Writable
        {
            get
            {
                World.Guard.RequireIdle();
                return Readable;
            }
        }

        public void Dispose()
        {
            if (!IsDisposed)
            {
                Destroy(Writable);
                handle = IntPtr.Zero;
                self.Free();
                World.Ends.Remove(this);
            }
            GC.SuppressFinalize(this);
        }

        private protected abstract void Destroy(IntPtr end);

        private protected void Open(string level, Create create)
        {
            IntPtr thunk = beforeStep is null ? IntPtr.Zero : Marshal.GetFunctionPointerForDelegate(TickThunk);
            IntPtr made;
            self = GCHandle.Alloc(this);
            try
            {
                fixed (byte* name = Encoding.UTF8.GetBytes(level + '\0'))
                {
                    World.Check(create((IntPtr)name, thunk, GCHandle.ToIntPtr(self), &made));
                }
            }
            catch
            {
                self.Free();
                throw;
            }
            handle = made;
            World.Ends.Add(this);
        }

        /// <summary>After a call that leaves a message, where finding nothing is an answer.</summary>
        private protected bool Found(Result result)
        {
            World.Check(result == Result.ErrorNotFound ? Result.Ok : result);
            return result == Result.Ok;
        }

        [MonoPInvokeCallback(typeof(Native.fh_tick_fn))]
        private static void OnTick(IntPtr world, uint tick, void* context)
        {
            var end = (NetEnd)GCHandle.FromIntPtr((IntPtr)context).Target!;
            end.inCallback = true;
            try
            {
                end.beforeStep!(end.World, tick);
            }
            catch (Exception error)
            {
                end.World.Guard.Keep(error);
            }
            end.inCallback = false;
        }
    }
}
