#nullable enable
using System;
using System.Numerics;
using System.Runtime.InteropServices;

namespace Foothold
{
    /// <summary>A way of moving. Its methods run inside the step, on any worker, and may query the world but not change
    /// it. All that it remembers must be in its state, which is saved and hashed as bytes: leave no padding in it.
    /// An exception comes out of the step, once that is done.</summary>
    public abstract class Mode<TState> where TState : unmanaged
    {
        /// <summary>The key is not zero, and names the mode in snapshots.</summary>
        protected Mode(uint key, bool yields = false) => (Key, Yields) = (key, yields);

        public uint Key { get; }

        /// <summary>Whether it comes after the built-in modes, so that ladders and water interrupt it.</summary>
        public bool Yields { get; }

        /// <summary>First, in every step, active or not: for timers.</summary>
        public virtual void Update(ModeContext context, ref TState state)
        {
        }

        public abstract bool Begins(ModeContext context, ref TState state);

        /// <summary>The motion comes filled in with what the character would do on foot.</summary>
        public abstract void Move(ModeContext context, ref TState state, ref Motion motion);

        /// <summary>Unless it is overridden, the mode ends when it would no longer begin.</summary>
        public virtual bool Ends(ModeContext context, ref TState state, ref Motion parting) => !Begins(context, ref state);
    }

    /// <summary>One step of one character, as a mode sees it.</summary>
    public readonly unsafe ref struct ModeContext
    {
        private readonly ModeStep* step;

        internal ModeContext(World world, ModeStep* step)
        {
            World = world;
            this.step = step;
        }

        public World World { get; }

        public ref readonly ModeStep Step => ref *step;

        public ref readonly CharacterSettings Settings => ref *(CharacterSettings*)step->SettingsPointer;

        public ref readonly CharacterInput Input => ref *(CharacterInput*)step->InputPointer;

        /// <summary>The nearest wall within reach toward a direction, or all round if that is zero. Or null.</summary>
        public Hit? FindWall(Vector3 direction, float reach)
        {
            Hit wall;
            return Errors.Found(Native.fh_mode_find_wall(step, direction, reach, &wall)) ? wall : null;
        }
    }

    /// <summary>A mode as the library calls it.</summary>
    internal abstract unsafe class ModeHost : IDisposable
    {
        private static readonly Native.fh_mode_update_fn UpdateThunk = OnUpdate;
        private static readonly Native.fh_mode_begins_fn BeginsThunk = OnBegins;
        private static readonly Native.fh_mode_move_fn MoveThunk = OnMove;
        private static readonly Native.fh_mode_ends_fn EndsThunk = OnEnds;

        private readonly World world;
        private GCHandle self;

        protected ModeHost(World world)
        {
            this.world = world;
            self = GCHandle.Alloc(this);
        }

        protected enum Question
        {
            Update,
            Begins,
            Move,
            Ends,
        }

        public void Dispose() => self.Free();

        internal ModeDef Describe(uint key, uint stateSize, bool yields) => new()
        {
            Key = key,
            StateSize = stateSize,
            Yields = yields,
            UpdatePointer = Marshal.GetFunctionPointerForDelegate(UpdateThunk),
            BeginsPointer = Marshal.GetFunctionPointerForDelegate(BeginsThunk),
            MovePointer = Marshal.GetFunctionPointerForDelegate(MoveThunk),
            EndsPointer = Marshal.GetFunctionPointerForDelegate(EndsThunk),
            ContextPointer = GCHandle.ToIntPtr(self),
        };

        protected abstract bool Answer(Question question, ModeContext context, Motion* motion);

        private static byte Ask(Question question, ModeStep* step, Motion* motion)
        {
            var host = (ModeHost)GCHandle.FromIntPtr(step->ContextPointer).Target!;
            bool answer = question == Question.Ends;
            host.world.Guard.Enter();
            try
            {
                answer = host.Answer(question, new ModeContext(host.world, step), motion);
            }
            catch (Exception error)
            {
                host.world.Guard.Keep(error);
            }
            host.world.Guard.Leave();
            return (byte)(answer ? 1 : 0);
        }

        [MonoPInvokeCallback(typeof(Native.fh_mode_update_fn))]
        private static void OnUpdate(ModeStep* step) => Ask(Question.Update, step, null);

        [MonoPInvokeCallback(typeof(Native.fh_mode_begins_fn))]
        private static byte OnBegins(ModeStep* step) => Ask(Question.Begins, step, null);

        [MonoPInvokeCallback(typeof(Native.fh_mode_move_fn))]
        private static void OnMove(ModeStep* step, Motion* motion) => Ask(Question.Move, step, motion);

        [MonoPInvokeCallback(typeof(Native.fh_mode_ends_fn))]
        private static byte OnEnds(ModeStep* step, Motion* parting) => Ask(Question.Ends, step, parting);
    }

    internal sealed unsafe class ModeHost<TState> : ModeHost where TState : unmanaged
    {
        private readonly Mode<TState> mode;

        internal ModeHost(World world, Mode<TState> mode) : base(world) => this.mode = mode;

        protected override bool Answer(Question question, ModeContext context, Motion* motion)
        {
            ref TState state = ref *(TState*)context.Step.StatePointer;
            switch (question)
            {
                case Question.Update:
                    mode.Update(context, ref state);
                    return false;
                case Question.Move:
                    mode.Move(context, ref state, ref *motion);
                    return false;
                case Question.Begins:
                    return mode.Begins(context, ref state);
                default:
                    return mode.Ends(context, ref state, ref *motion);
            }
        }
    }
}
