#nullable enable
using System;
using System.Numerics;

namespace Foothold
{
    /// <summary>Intent in; velocity, jumps, facing, animation and events out. A copy of this names the same one.</summary>
    public readonly unsafe struct Character : IDisposable
    {
        public Character(World world, CharacterId id) => (World, Id) = (world, id);

        public World World { get; }
        public CharacterId Id { get; }

        public CharacterState State
        {
            get
            {
                CharacterState value;
                Errors.Check(Native.fh_character_get_state(World.Readable, Id, &value));
                return value;
            }
        }

        /// <summary>What happened in its last step.</summary>
        public CharacterEvents Events
        {
            get
            {
                CharacterEvents value;
                Errors.Check(Native.fh_character_get_events(World.Readable, Id, &value));
                return value;
            }
        }

        public Mover Mover
        {
            get
            {
                MoverId id;
                Errors.Check(Native.fh_character_get_mover(World.Readable, Id, &id));
                return new Mover(World, id);
            }
        }

        /// <summary>A copy. Change it, and assign it back.</summary>
        public CharacterSettings Settings
        {
            get
            {
                CharacterSettings value;
                Errors.Check(Native.fh_character_get_settings(World.Readable, Id, &value));
                return value;
            }
            set => World.Check(Native.fh_character_set_settings(World.Writable, Id, &value));
        }

        /// <summary>One setting, by its name in C or its scene key. There must be room for just its values.</summary>
        public void GetField(string name, Span<double> values)
        {
            fixed (byte* text = Text.Encode(name, stackalloc byte[Text.LongestName]))
            fixed (double* numbers = values)
            {
                Errors.Check(Native.fh_character_get_field(World.Readable, Id, text, numbers, (uint)values.Length), name);
            }
        }

        public void SetField(string name, ReadOnlySpan<double> values)
        {
            fixed (byte* text = Text.Encode(name, stackalloc byte[Text.LongestName]))
            fixed (double* numbers = values)
            {
                World.Check(Native.fh_character_set_field(World.Writable, Id, text, numbers, (uint)values.Length));
            }
        }

        /// <summary>It holds until it is set again.</summary>
        public void SetInput(CharacterInput input) =>
            World.Check(Native.fh_character_set_input(World.Writable, Id, &input));

        /// <summary>Steps this character alone, after <see cref="World.BeginTick"/>.</summary>
        public void Step(float dt) => World.Check(Native.fh_character_step(World.Writable, Id, dt));

        public void SetVelocity(Vector3 velocity) =>
            World.Check(Native.fh_character_set_velocity(World.Writable, Id, velocity));

        public void AddImpulse(Vector3 impulse) =>
            World.Check(Native.fh_character_add_impulse(World.Writable, Id, impulse));

        /// <summary>Ends its velocity, its knock-back and what it keeps from a platform.</summary>
        public void Stop() => World.Check(Native.fh_character_stop(World.Writable, Id));

        public void RefillAirJumps() => World.Check(Native.fh_character_refill_air_jumps(World.Writable, Id));

        public void SetYaw(float yaw) => World.Check(Native.fh_character_set_yaw(World.Writable, Id, yaw));

        public void SetRespawnPoint(Position point) =>
            World.Check(Native.fh_character_set_respawn_point(World.Writable, Id, point));

        public void Teleport(Position position) =>
            World.Check(Native.fh_character_teleport(World.Writable, Id, position));

        public void SetUp(Vector3 up) => World.Check(Native.fh_character_set_up(World.Writable, Id, up));

        /// <summary>The collider carries and turns it from now on, in the air too.</summary>
        public void Attach(Collider collider) =>
            World.Check(Native.fh_character_attach(World.Writable, Id, World.Own(collider.World, collider.Id)));

        public void Detach() => World.Check(Native.fh_character_detach(World.Writable, Id));

        public void SetCarriedVelocity(Vector3 velocity) =>
            World.Check(Native.fh_character_set_carried_velocity(World.Writable, Id, velocity));

        public T GetModeState<T>(Mode<T> mode) where T : unmanaged
        {
            T state;
            Errors.Check(Native.fh_character_get_mode_state(World.Readable, Id, mode.Key, &state, (uint)sizeof(T)));
            return state;
        }

        public void SetModeState<T>(Mode<T> mode, T state) where T : unmanaged =>
            World.Check(Native.fh_character_set_mode_state(World.Writable, Id, mode.Key, &state, (uint)sizeof(T)));

        /// <summary>Writes a snapshot and returns its length. Throws if there is no room for it.</summary>
        public int Save(Span<byte> bytes)
        {
            UIntPtr size;
            fixed (byte* start = bytes)
            {
                Errors.Check(Native.fh_character_save(World.Readable, Id, start, (UIntPtr)bytes.Length, &size));
            }
            return Errors.Fitted(size, bytes.Length);
        }

        public byte[] Save()
        {
            UIntPtr size;
            Errors.Check(Native.fh_character_save(World.Readable, Id, null, UIntPtr.Zero, &size));
            var bytes = new byte[(ulong)size];
            Save(bytes);
            return bytes;
        }

        public void Restore(ReadOnlySpan<byte> bytes)
        {
            fixed (byte* start = bytes)
            {
                World.Check(Native.fh_character_restore(World.Writable, Id, start, (UIntPtr)bytes.Length));
            }
        }

        /// <summary>Restores what still applies. Lists the mismatches that fit, and counts them all.</summary>
        public int RestorePartial(ReadOnlySpan<byte> bytes, Span<Mismatch> mismatches)
        {
            uint count;
            fixed (byte* start = bytes)
            fixed (Mismatch* found = mismatches)
            {
                World.Check(Native.fh_character_restore_partial(
                    World.Writable, Id, start, (UIntPtr)bytes.Length, found, (uint)mismatches.Length, &count));
            }
            return (int)count;
        }

        /// <summary>Destroys it. To do so twice, or after its world, does nothing.</summary>
        public void Dispose()
        {
            if (World is { IsDisposed: false })
            {
                _ = Native.fh_character_destroy(World.Writable, Id);
            }
        }
    }
}
