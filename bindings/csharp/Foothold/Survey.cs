#nullable enable
using System;
using System.Collections.Concurrent;
using System.Numerics;
using System.Runtime.InteropServices;

namespace Foothold
{
    /// <summary>What a survey is made from. Both callbacks run on all workers at once.</summary>
    public sealed class SurveyOptions
    {
        /// <summary>The character's settings, its buttons and the budgets. Its counts are taken from the lists.</summary>
        public SurveyDef Def { get; set; } = SurveyDef.Default;

        public Position[] Starts { get; set; } = Array.Empty<Position>();

        public Position[] Goals { get; set; } = Array.Empty<Position>();

        public SurveyPlatform[] Platforms { get; set; } = Array.Empty<SurveyPlatform>();

        /// <summary>Where a platform's body is after so many ticks.</summary>
        public Func<uint, ulong, (Position, Quaternion)>? Pose { get; set; }

        /// <summary>Stands in for the world's step, given the character in the survey's copy, the tick and dt.</summary>
        public Action<Character, ulong, float>? Step { get; set; }

        public ParallelFor? ParallelFor { get; set; }
    }

    /// <summary>The places where a character can stand, and the links between them.</summary>
    public sealed unsafe class Survey : IDisposable
    {
        private static readonly Native.fh_survey_pose_fn PoseThunk = OnPose;
        private static readonly Native.fh_survey_step_fn StepThunk = OnStep;

        private readonly Func<uint, ulong, (Position, Quaternion)>? pose;
        private readonly Action<Character, ulong, float>? step;
        private readonly ConcurrentDictionary<IntPtr, World> copies = new();
        private readonly JobSystem? jobs;
        private GCHandle self;
        private IntPtr handle;

        /// <summary>Takes the colliders as they are now. Given what Save gave, it is loaded with its work done.</summary>
        public Survey(World world, SurveyOptions options, ReadOnlySpan<byte> saved = default)
        {
            IntPtr source = world.Writable;
            (pose, step) = (options.Pose, options.Step);
            self = GCHandle.Alloc(this);
            SurveyDef def = options.Def;
            def.ContextPointer = GCHandle.ToIntPtr(self);
            def.PosePointer = pose is null ? IntPtr.Zero : Marshal.GetFunctionPointerForDelegate(PoseThunk);
            def.StepPointer = step is null ? IntPtr.Zero : Marshal.GetFunctionPointerForDelegate(StepThunk);
            if (options.ParallelFor is not null)
            {
                jobs = new JobSystem(options.ParallelFor, def.WorkerCount, Guard);
                (def.ParallelForPointer, def.ParallelContextPointer) = (JobSystem.Pointer, jobs.Context);
            }
            IntPtr made = IntPtr.Zero;
            Result result;
            fixed (Position* starts = options.Starts, goals = options.Goals)
            fixed (SurveyPlatform* platforms = options.Platforms)
            fixed (byte* bytes = saved)
            {
                (def.StartsPointer, def.StartCount) = ((IntPtr)starts, (uint)options.Starts.Length);
                (def.GoalsPointer, def.GoalCount) = ((IntPtr)goals, (uint)options.Goals.Length);
                (def.PlatformsPointer, def.PlatformCount) = ((IntPtr)platforms, (uint)options.Platforms.Length);
                result = saved.IsEmpty
                    ? Native.fh_survey_create(source, &def, &made)
                    : Native.fh_survey_load(source, &def, bytes, (UIntPtr)saved.Length, &made);
            }
            handle = made;
            if (result != Result.Ok)
            {
                Dispose();
                world.Check(result);
            }
        }

        public SurveyInfo Info
        {
            get
            {
                SurveyInfo info;
                Errors.Check(Native.fh_survey_get_info(Handle, &info));
                return info;
            }
        }

        internal CallbackGuard Guard { get; } = new();

        internal IntPtr Handle => handle == IntPtr.Zero ? throw new ObjectDisposedException(nameof(Survey)) : handle;

        internal int RouteCount { get; set; }

        /// <summary>Does a short stretch of the work. Call it until the status is no longer Running.</summary>
        public SurveyInfo Advance()
        {
            Guard.RequireIdle();
            SurveyInfo info;
            Check(Native.fh_survey_advance(Handle, &info));
            return info;
        }

        /// <summary>Ends the work, and keeps what has been found.</summary>
        public void Stop()
        {
            Guard.RequireIdle();
            Check(Native.fh_survey_stop(Handle));
        }

        /// <summary>Brings the map up to date with the colliders, for so many steps. True once nothing is left to do.</summary>
        public bool Update(World world, uint budget = 1000)
        {
            Guard.RequireIdle();
            byte settled;
            Result result = Native.fh_survey_update(Handle, world.Writable, budget, &settled);
            Guard.ThrowWhatWasKept();
            world.Check(result);
            return settled != 0;
        }

        public Place GetPlace(uint index)
        {
            Place item;
            Errors.Check(Native.fh_survey_get_place(Handle, index, &item));
            return item;
        }

        public Link GetLink(uint index)
        {
            Link item;
            Errors.Check(Native.fh_survey_get_link(Handle, index, &item));
            return item;
        }

        public Finding GetFinding(uint index)
        {
            Finding item;
            Errors.Check(Native.fh_survey_get_finding(Handle, index, &item));
            return item;
        }

        public Goal GetGoal(uint index)
        {
            Goal item;
            Errors.Check(Native.fh_survey_get_goal(Handle, index, &item));
            return item;
        }

        /// <summary>The nearest place that a character could walk to from a position, or null.</summary>
        public uint? FindPlace(World world, ulong tick, Position position)
        {
            uint place;
            return Found(Native.fh_survey_find_place(Handle, world.Readable, tick, position, &place)) ? place : null;
        }

        /// <summary>Jumps, drops and the like for a navigation mesh, thinned out to so many metres apart.</summary>
        public OffMeshLink[] GetOffMeshLinks(float separation)
        {
            uint count;
            Errors.Check(Native.fh_survey_get_off_mesh_links(Handle, separation, null, 0, &count));
            var links = new OffMeshLink[count];
            fixed (OffMeshLink* start = links)
            {
                Errors.Check(Native.fh_survey_get_off_mesh_links(Handle, separation, start, count, &count));
            }
            return links;
        }

        /// <summary>The input for each tick that leads to a finding or a goal, and from which of the starts.</summary>
        public (CharacterInput[] Inputs, uint Start) GetProof(uint proof)
        {
            Guard.RequireIdle();
            uint count, start;
            Check(Native.fh_survey_get_proof(Handle, proof, null, 0, &count, &start));
            var inputs = new CharacterInput[count];
            fixed (CharacterInput* first = inputs)
            {
                Check(Native.fh_survey_get_proof(Handle, proof, first, count, &count, &start));
            }
            return (inputs, start);
        }

        public byte[] Save()
        {
            UIntPtr size;
            Errors.Check(Native.fh_survey_save(Handle, null, UIntPtr.Zero, &size));
            var bytes = new byte[(ulong)size];
            fixed (byte* start = bytes)
            {
                Errors.Check(Native.fh_survey_save(Handle, start, size, &size));
            }
            return bytes;
        }

        /// <summary>Its routes must be disposed first.</summary>
        public void Dispose()
        {
            Guard.RequireIdle();
            if (RouteCount > 0)
            {
                throw new InvalidOperationException("Dispose the survey's routes first.");
            }
            if (self.IsAllocated)
            {
                Native.fh_survey_destroy(handle);
                handle = IntPtr.Zero;
                self.Free();
                jobs?.Dispose();
                foreach (World copy in copies.Values)
                {
                    copy.Forget();
                }
            }
        }

        internal void Check(Result result)
        {
            Guard.ThrowWhatWasKept();
            Errors.Check(result);
        }

        internal bool Found(Result result)
        {
            Guard.ThrowWhatWasKept();
            return Errors.Found(result);
        }

        [MonoPInvokeCallback(typeof(Native.fh_survey_pose_fn))]
        private static void OnPose(uint body, ulong tick, Position* position, Quaternion* rotation, void* context)
        {
            var survey = (Survey)GCHandle.FromIntPtr((IntPtr)context).Target!;
            (*position, *rotation) = (default, Quaternion.Identity);
            survey.Guard.Enter();
            try
            {
                (*position, *rotation) = survey.pose!(body, tick);
            }
            catch (Exception error)
            {
                survey.Guard.Keep(error);
            }
            survey.Guard.Leave();
        }

        [MonoPInvokeCallback(typeof(Native.fh_survey_step_fn))]
        private static void OnStep(IntPtr world, CharacterId character, ulong tick, float dt, void* context)
        {
            var survey = (Survey)GCHandle.FromIntPtr((IntPtr)context).Target!;
            survey.Guard.Enter();
            try
            {
                World copy = survey.copies.GetOrAdd(world, static handle => new World(handle, borrowed: true));
                survey.step!(new Character(copy, character), tick, dt);
            }
            catch (Exception error)
            {
                survey.Guard.Keep(error);
            }
            survey.Guard.Leave();
        }
    }
}
