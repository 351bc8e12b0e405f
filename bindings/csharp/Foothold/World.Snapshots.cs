#nullable enable
using System;

namespace Foothold
{
    public sealed unsafe partial class World
    {
        /// <summary>Equal hashes and equal calls give equal futures.</summary>
        public ulong Hash => Native.fh_world_hash(Readable);

        /// <summary>Writes a snapshot and returns its length. Throws if there is no room for it.</summary>
        public int Save(Span<byte> bytes)
        {
            UIntPtr size;
            fixed (byte* start = bytes)
            {
                Errors.Check(Native.fh_world_save(Readable, start, (UIntPtr)bytes.Length, &size));
            }
            return Errors.Fitted(size, bytes.Length);
        }

        public byte[] Save()
        {
            UIntPtr size;
            Errors.Check(Native.fh_world_save(Readable, null, UIntPtr.Zero, &size));
            var bytes = new byte[(ulong)size];
            Save(bytes);
            return bytes;
        }

        public void Restore(ReadOnlySpan<byte> bytes)
        {
            fixed (byte* start = bytes)
            {
                Check(Native.fh_world_restore(Writable, start, (UIntPtr)bytes.Length));
            }
        }

        /// <summary>Restores what still applies. Lists the mismatches that fit, and counts them all.</summary>
        public int RestorePartial(ReadOnlySpan<byte> bytes, Span<Mismatch> mismatches)
        {
            uint count;
            fixed (byte* start = bytes)
            fixed (Mismatch* found = mismatches)
            {
                Check(Native.fh_world_restore_partial(
                    Writable, start, (UIntPtr)bytes.Length, found, (uint)mismatches.Length, &count));
            }
            return (int)count;
        }
    }
}
