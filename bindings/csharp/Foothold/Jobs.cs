#nullable enable
using System;
using System.Collections.Concurrent;
using System.Runtime.InteropServices;

namespace Foothold
{
    /// <summary>Your job system. Run the job on ranges that cover the items 0 to count once each, on any threads, and
    /// return when all are done. Ranges that run at the same time need different workers.</summary>
    public delegate void ParallelFor(Job job, uint count);

    /// <summary>It lasts until the <see cref="ParallelFor"/> that it was given to returns.</summary>
    public readonly unsafe struct Job
    {
        private readonly Native.fh_task_fn run;
        private readonly void* task;
        private readonly uint count, workers;

        internal Job(Native.fh_task_fn run, void* task, uint count, uint workers)
        {
            (this.run, this.count, this.workers) = (run, count, workers);
            this.task = task;
        }

        /// <summary>Does the items from begin up to, but not including, end.</summary>
        public void Run(uint begin, uint end, uint worker)
        {
            if (begin > end || end > count || worker >= workers)
            {
                throw new ArgumentOutOfRangeException(worker >= workers ? nameof(worker) : nameof(end));
            }
            run(task, begin, end, worker);
        }
    }

    /// <summary>A job system as the library calls it.</summary>
    internal sealed unsafe class JobSystem : IDisposable
    {
        private static readonly Native.fh_parallel_for_fn Thunk = OnParallelFor;
        private static readonly ConcurrentDictionary<IntPtr, Native.fh_task_fn> Tasks = new();
        internal static readonly IntPtr Pointer = Marshal.GetFunctionPointerForDelegate(Thunk);

        private readonly ParallelFor parallelFor;
        private readonly uint workers;
        private readonly CallbackGuard guard;
        private GCHandle self;

        internal JobSystem(ParallelFor parallelFor, uint workers, CallbackGuard guard)
        {
            (this.parallelFor, this.workers, this.guard) = (parallelFor, workers, guard);
            self = GCHandle.Alloc(this);
        }

        internal IntPtr Context => GCHandle.ToIntPtr(self);

        public void Dispose() => self.Free();

        [MonoPInvokeCallback(typeof(Native.fh_parallel_for_fn))]
        private static void OnParallelFor(IntPtr run, void* task, uint count, void* context)
        {
            var jobs = (JobSystem)GCHandle.FromIntPtr((IntPtr)context).Target!;
            jobs.guard.Enter();
            try
            {
                Native.fh_task_fn range =
                    Tasks.GetOrAdd(run, static pointer => Marshal.GetDelegateForFunctionPointer<Native.fh_task_fn>(pointer));
                jobs.parallelFor(new Job(range, task, count, jobs.workers), count);
            }
            catch (Exception error)
            {
                jobs.guard.Keep(error);
            }
            jobs.guard.Leave();
        }
    }
}
