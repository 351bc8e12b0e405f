#nullable enable
using System;
using System.Numerics;

namespace Foothold
{
    /// <summary>A shape that is placed in the world. A copy of this names the same one.</summary>
    public readonly unsafe struct Collider : IDisposable
    {
        public Collider(World world, ColliderId id) => (World, Id) = (world, id);

        public World World { get; }
        public ColliderId Id { get; }

        public ColliderState State
        {
            get
            {
                ColliderState value;
                Errors.Check(Native.fh_collider_get_state(World.Readable, Id, &value));
                return value;
            }
        }

        /// <summary>A copy. Change it, and assign it back.</summary>
        public ColliderSettings Settings
        {
            get
            {
                ColliderSettings value;
                Errors.Check(Native.fh_collider_get_settings(World.Readable, Id, &value));
                return value;
            }
            set => World.Check(Native.fh_collider_set_settings(World.Writable, Id, &value));
        }

        /// <summary>One setting, by its name in C or its scene key. There must be room for just its values.</summary>
        public void GetField(string name, Span<double> values)
        {
            fixed (byte* text = Text.Encode(name, stackalloc byte[Text.LongestName]))
            fixed (double* numbers = values)
            {
                Errors.Check(Native.fh_collider_get_field(World.Readable, Id, text, numbers, (uint)values.Length), name);
            }
        }

        public void SetField(string name, ReadOnlySpan<double> values)
        {
            fixed (byte* text = Text.Encode(name, stackalloc byte[Text.LongestName]))
            fixed (double* numbers = values)
            {
                World.Check(Native.fh_collider_set_field(World.Writable, Id, text, numbers, (uint)values.Length));
            }
        }

        /// <summary>Sets where the next tick takes it. On its way there it carries and pushes.</summary>
        public void Move(Position position, Quaternion rotation) =>
            World.Check(Native.fh_collider_move(World.Writable, Id, position, rotation));

        /// <summary>Puts it there now. It neither carries nor pushes.</summary>
        public void Teleport(Position position, Quaternion rotation) =>
            World.Check(Native.fh_collider_teleport(World.Writable, Id, position, rotation));

        /// <summary>Destroys it. To do so twice, or after its world, does nothing.</summary>
        public void Dispose()
        {
            if (World is { IsDisposed: false })
            {
                _ = Native.fh_collider_destroy(World.Writable, Id);
            }
        }
    }
}
