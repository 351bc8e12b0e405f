#nullable enable
using System;
using System.Runtime.InteropServices;
using System.Text;

namespace Foothold
{
    /// <summary>The library refused a call, which has changed nothing.</summary>
    public sealed class FootholdException : Exception
    {
        internal FootholdException(Result result, string message) : base(message) => Result = result;

        public Result Result { get; }
    }

    internal static unsafe class Errors
    {
        internal static void Check(Result result, string detail = "")
        {
            if (result != Result.Ok)
            {
                string name = Text.Decode(Native.fh_result_name(result));
                throw new FootholdException(result, detail.Length > 0 ? $"{name}: {detail}" : name);
            }
        }

        internal static bool Found(Result result)
        {
            Check(result == Result.ErrorNotFound ? Result.Ok : result);
            return result == Result.Ok;
        }

        /// <summary>An empty span is a null pointer, with which the library only measures.</summary>
        internal static int Fitted(UIntPtr size, int capacity)
        {
            Check((ulong)size <= (ulong)capacity ? Result.Ok : Result.ErrorCapacity);
            return (int)size;
        }

        /// <summary>For a list that may be left out.</summary>
        internal static void RequireLength(int length, int wanted, string name)
        {
            if (length != 0 && length != wanted)
            {
                throw new ArgumentException($"There are {length}, but must be {wanted}.", name);
            }
        }
    }

    internal static unsafe class Text
    {
        /// <summary>Bytes for a field's name.</summary>
        internal const int LongestName = 128;

        internal static string Decode(byte* text) => Marshal.PtrToStringUTF8((IntPtr)text) ?? "";

        internal static Span<byte> Encode(string text, Span<byte> room)
        {
            room[Encoding.UTF8.GetBytes(text, room[..^1])] = 0;
            return room;
        }
    }
}
