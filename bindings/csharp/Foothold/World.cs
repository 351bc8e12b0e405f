#nullable enable
using System;
using System.Collections.Generic;

namespace Foothold
{
    /// <summary>Shapes, colliders and characters. One thread at a time may change it, and any number may query it while
    /// none does. It holds native memory until it is disposed.</summary>
    public sealed unsafe partial class World : IDisposable
    {
        private readonly List<ModeHost> modes = new();
        private readonly JobSystem? jobs;
        private readonly bool borrowed;
        private IntPtr handle;

        /// <summary>With no job system, all work is done on the calling thread.</summary>
        public World(uint workerCount = 1, ParallelFor? parallelFor = null, Simd simd = Simd.Best)
        {
            WorldDef def = WorldDef.Default;
            (def.WorkerCount, def.Simd) = (workerCount, simd);
            if (parallelFor is not null)
            {
                jobs = new JobSystem(parallelFor, workerCount, Guard);
                (def.ParallelForPointer, def.ParallelContextPointer) = (JobSystem.Pointer, jobs.Context);
            }
            IntPtr made;
            Result result = Native.fh_world_create_checked(&def, Constants.LayoutVersion, Native.StructBytes, &made);
            if (result != Result.Ok)
            {
                jobs?.Dispose();
                Errors.Check(result, result == Result.ErrorLayout ? $"the native library is version {Version}" : "");
            }
            handle = made;
        }

        internal World(IntPtr handle, bool borrowed) => (this.handle, this.borrowed) = (handle, borrowed);

        /// <summary>Of the native library.</summary>
        public static string Version => Text.Decode(Native.fh_version());

        public bool IsDisposed => handle == IntPtr.Zero;

        /// <summary>The instruction set in use. All give the same bits.</summary>
        public Simd Simd => Native.fh_world_simd(Readable);

        internal CallbackGuard Guard { get; } = new();

        /// <summary>Its servers and clients, which must be destroyed before it is.</summary>
        internal List<NetEnd> Ends { get; } = new();

        internal IntPtr Readable => IsDisposed ? throw new ObjectDisposedException(nameof(World)) : handle;

        internal IntPtr Writable
        {
            get
            {
                Guard.RequireIdle();
                return Readable;
            }
        }

        /// <summary>Begins a tick, then steps every character.</summary>
        public void Step(float dt) => Check(Native.fh_world_step(Writable, dt));

        /// <summary>Takes the colliders to where they were sent, carrying and pushing the movers.</summary>
        public void BeginTick(float dt) => Check(Native.fh_world_begin_tick(Writable, dt));

        /// <summary>Frees each new or teleported mover from what it overlaps, now and not at the next tick.</summary>
        public void Settle() => Check(Native.fh_world_settle(Writable));

        /// <summary>A world that has this one's colliders as they are now, and no movers.</summary>
        public World CopyColliders()
        {
            IntPtr copy;
            Check(Native.fh_world_copy_colliders(Writable, &copy));
            return new World(copy, borrowed: false);
        }

        /// <summary>Offers a way of moving to every character, for as long as the world lasts.</summary>
        public void AddMode<T>(Mode<T> mode) where T : unmanaged
        {
            IntPtr world = Writable;
            var host = new ModeHost<T>(this, mode);
            modes.Add(host);
            ModeDef def = host.Describe(mode.Key, (uint)sizeof(T), mode.Yields);
            Check(Native.fh_world_add_mode(world, &def));
        }

        /// <summary>Destroys all that is in it too.</summary>
        public void Dispose()
        {
            if (!IsDisposed && !borrowed)
            {
                Array.ForEach(Ends.ToArray(), end => end.Dispose());
                Native.fh_world_destroy(Writable);
                Forget();
            }
        }

        /// <summary>For when the native world is gone.</summary>
        internal void Forget()
        {
            handle = IntPtr.Zero;
            jobs?.Dispose();
            modes.ForEach(host => host.Dispose());
        }

        /// <summary>After a call that may change the world, and so has left a message.</summary>
        internal void Check(Result result)
        {
            Guard.ThrowWhatWasKept();
            if (result != Result.Ok)
            {
                Errors.Check(result, Text.Decode(Native.fh_world_error(handle)));
            }
        }

        internal T Own<T>(World? owner, T id) =>
            owner == this ? id : throw new ArgumentException("It belongs to another world.");
    }
}
