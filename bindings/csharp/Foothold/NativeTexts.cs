#nullable enable
using System;
using System.Collections.Generic;
using System.Runtime.InteropServices;

namespace Foothold
{
    /// <summary>Copies of strings as UTF-8, for the length of a call.</summary>
    internal sealed class NativeTexts : IDisposable
    {
        private readonly List<IntPtr> copies = new();

        public void Dispose() => copies.ForEach(Marshal.FreeCoTaskMem);

        internal IntPtr Add(string? text)
        {
            IntPtr copy = Marshal.StringToCoTaskMemUTF8(text);
            copies.Add(copy);
            return copy;
        }
    }
}
