#nullable enable
using System;
using System.Collections.Generic;
using System.Linq;

namespace Foothold
{
    /// <summary>A collider of a baked level. Its name may be empty, and need not be unique.</summary>
    public readonly struct NamedCollider
    {
        public NamedCollider(Collider collider, string name) => (Collider, Name) = (collider, name);

        public Collider Collider { get; }
        public string Name { get; }
    }

    public unsafe partial struct LevelInfo
    {
        /// <summary>Reads the start of a baked level. Null if it is none, is cut short or is of a later version.</summary>
        public static LevelInfo? Read(ReadOnlySpan<byte> bytes, out string name)
        {
            LevelInfo info = default;
            fixed (byte* start = bytes)
            {
                bool found = Native.fh_level_get_info(start, (UIntPtr)bytes.Length, &info) == Result.Ok;
                name = Text.Decode((byte*)info.NamePointer);
                info.NamePointer = IntPtr.Zero;
                return found ? info : null;
            }
        }
    }

    public sealed unsafe partial class World
    {
        /// <summary>Equal for two worlds that have the same level, however each was built. Play does not change it.</summary>
        public ulong LevelId => Native.fh_level_id(Readable);

        /// <summary>Bakes every collider as it is now. Those that are not among the named get an empty name.</summary>
        public byte[] SaveLevel(string name = "", IEnumerable<NamedCollider>? named = null)
        {
            using var texts = new NativeTexts();
            LevelCollider[] colliders = (named ?? Array.Empty<NamedCollider>()).Select(each => new LevelCollider
            {
                Collider = Own(each.Collider.World, each.Collider.Id),
                NamePointer = texts.Add(each.Name),
            }).ToArray();
            var title = (byte*)texts.Add(name);
            UIntPtr size;
            fixed (LevelCollider* list = colliders)
            {
                Check(Native.fh_level_save(Writable, title, list, (uint)colliders.Length, null, UIntPtr.Zero, &size));
                var bytes = new byte[(ulong)size];
                fixed (byte* start = bytes)
                {
                    Check(Native.fh_level_save(Writable, title, list, (uint)colliders.Length, start, size, &size));
                }
                return bytes;
            }
        }

        /// <summary>Adds a baked level's colliders, and gives them in order of key.</summary>
        public NamedCollider[] LoadLevel(ReadOnlySpan<byte> bytes, LevelPlacement? placement = null)
        {
            // If the start cannot be read, neither can the level, and the load says why.
            var colliders = new LevelCollider[LevelInfo.Read(bytes, out _)?.ColliderCount ?? 0];
            LevelPlacement chosen = placement ?? LevelPlacement.Default;
            byte nothing;
            fixed (byte* start = bytes)
            fixed (LevelCollider* list = colliders)
            {
                Check(Native.fh_level_load(
                    Writable, bytes.IsEmpty ? &nothing : start, (UIntPtr)bytes.Length, &chosen, list, (uint)colliders.Length));
                return Array.ConvertAll(colliders, each =>
                    new NamedCollider(new Collider(this, each.Collider), Text.Decode((byte*)each.NamePointer)));
            }
        }

        /// <summary>Open floor to start on, and the way to face. Refuse the colliders that are going to move.</summary>
        public Start FindStart(StartDef? def = null, Accept? accept = null)
        {
            IntPtr world = Writable;
            using var query = new Query(this, null, accept);
            StartDef chosen = def ?? StartDef.Default;
            chosen.AcceptPointer = query.Filter.AcceptPointer;
            Start start;
            Result result = Native.fh_world_find_start(world, &chosen, &start);
            Query.ThrowWhatCallbacksThrew();
            Check(result);
            return start;
        }
    }
}
