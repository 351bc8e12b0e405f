#nullable enable
using System;
using System.Numerics;

namespace Foothold
{
    /// <summary>A capsule that takes displacements, for movement of your own. A copy of this names the same one.</summary>
    public readonly unsafe struct Mover : IDisposable
    {
        public Mover(World world, MoverId id) => (World, Id) = (world, id);

        public World World { get; }
        public MoverId Id { get; }

        public MoverState State
        {
            get
            {
                MoverState value;
                Errors.Check(Native.fh_mover_get_state(World.Readable, Id, &value));
                return value;
            }
        }

        public MoveResult LastMove
        {
            get
            {
                MoveResult value;
                Errors.Check(Native.fh_mover_get_result(World.Readable, Id, &value));
                return value;
            }
        }

        /// <summary>Null if it is only a mover.</summary>
        public Character? Character
        {
            get
            {
                CharacterId id;
                bool found = Errors.Found(Native.fh_mover_get_character(World.Readable, Id, &id));
                return found ? new Character(World, id) : null;
            }
        }

        /// <summary>A copy. Change it, and assign it back.</summary>
        public MoverSettings Settings
        {
            get
            {
                MoverSettings value;
                Errors.Check(Native.fh_mover_get_settings(World.Readable, Id, &value));
                return value;
            }
            set => World.Check(Native.fh_mover_set_settings(World.Writable, Id, &value));
        }

        /// <summary>One setting, by its name in C or its scene key. There must be room for just its values.</summary>
        public void GetField(string name, Span<double> values)
        {
            fixed (byte* text = Text.Encode(name, stackalloc byte[Text.LongestName]))
            fixed (double* numbers = values)
            {
                Errors.Check(Native.fh_mover_get_field(World.Readable, Id, text, numbers, (uint)values.Length), name);
            }
        }

        public void SetField(string name, ReadOnlySpan<double> values)
        {
            fixed (byte* text = Text.Encode(name, stackalloc byte[Text.LongestName]))
            fixed (double* numbers = values)
            {
                World.Check(Native.fh_mover_set_field(World.Writable, Id, text, numbers, (uint)values.Length));
            }
        }

        public MoveResult Move(Move move)
        {
            MoveResult result;
            World.Check(Native.fh_mover_move(World.Writable, Id, &move, &result));
            return result;
        }

        /// <summary>What a move would give. Calls at the same time need different workers and movers.</summary>
        public MoveResult TryMove(Move move, uint worker = 0)
        {
            MoveResult result;
            Errors.Check(Native.fh_mover_try_move(World.Readable, Id, &move, worker, &result));
            return result;
        }

        public void Teleport(Position position) =>
            World.Check(Native.fh_mover_teleport(World.Writable, Id, position));

        public void SetUp(Vector3 up) => World.Check(Native.fh_mover_set_up(World.Writable, Id, up));

        /// <summary>The collider carries and turns it from now on, in the air too.</summary>
        public void Attach(Collider collider) =>
            World.Check(Native.fh_mover_attach(World.Writable, Id, World.Own(collider.World, collider.Id)));

        public void Detach() => World.Check(Native.fh_mover_detach(World.Writable, Id));

        public void SetCarriedVelocity(Vector3 velocity) =>
            World.Check(Native.fh_mover_set_carried_velocity(World.Writable, Id, velocity));

        public bool Fits(Position position)
        {
            byte fits;
            Errors.Check(Native.fh_mover_fits(World.Readable, Id, position, &fits));
            return fits != 0;
        }

        /// <summary>The nearest place for its feet at which it fits, or null.</summary>
        public Position? FindRoom(Position position, float maxDistance)
        {
            Position feet;
            Result result = Native.fh_mover_find_room(World.Readable, Id, position, maxDistance, &feet);
            return Errors.Found(result) ? feet : null;
        }

        /// <summary>Lists the triggers that it is in, as many as fit, and returns how many that is.</summary>
        public int GetTriggers(Span<ColliderId> triggers)
        {
            uint count;
            fixed (ColliderId* start = triggers)
            {
                Errors.Check(Native.fh_mover_get_triggers(World.Readable, Id, start, (uint)triggers.Length, &count));
            }
            return (int)count;
        }

        /// <summary>Writes a snapshot and returns its length. Throws if there is no room for it.</summary>
        public int Save(Span<byte> bytes)
        {
            UIntPtr size;
            fixed (byte* start = bytes)
            {
                Errors.Check(Native.fh_mover_save(World.Readable, Id, start, (UIntPtr)bytes.Length, &size));
            }
            return Errors.Fitted(size, bytes.Length);
        }

        public byte[] Save()
        {
            UIntPtr size;
            Errors.Check(Native.fh_mover_save(World.Readable, Id, null, UIntPtr.Zero, &size));
            var bytes = new byte[(ulong)size];
            Save(bytes);
            return bytes;
        }

        public void Restore(ReadOnlySpan<byte> bytes)
        {
            fixed (byte* start = bytes)
            {
                World.Check(Native.fh_mover_restore(World.Writable, Id, start, (UIntPtr)bytes.Length));
            }
        }

        /// <summary>Restores what still applies. Lists the mismatches that fit, and counts them all.</summary>
        public int RestorePartial(ReadOnlySpan<byte> bytes, Span<Mismatch> mismatches)
        {
            uint count;
            fixed (byte* start = bytes)
            fixed (Mismatch* found = mismatches)
            {
                World.Check(Native.fh_mover_restore_partial(
                    World.Writable, Id, start, (UIntPtr)bytes.Length, found, (uint)mismatches.Length, &count));
            }
            return (int)count;
        }

        /// <summary>Destroys it. To do so twice, or after its world, does nothing.</summary>
        public void Dispose()
        {
            if (World is { IsDisposed: false })
            {
                _ = Native.fh_mover_destroy(World.Writable, Id);
            }
        }
    }
}
