#nullable enable
using System;
using System.Collections.Generic;
using System.Linq;

namespace Foothold
{
    /// <summary>What the names in a model mean. An index of -1 is none.</summary>
    public static unsafe class Names
    {
        /// <summary>Gives a role for each node of a model, by Godot's and Unreal's collider names. A node with no mesh
        /// has a null mesh name, and a parent comes before its children.</summary>
        public static NodeRole[] ReadColliderNames(IEnumerable<(string Name, string? MeshName, int Parent)> nodes)
        {
            using var texts = new NativeTexts();
            NamedNode[] named = nodes.Select(node => new NamedNode
            {
                NamePointer = texts.Add(node.Name),
                MeshNamePointer = texts.Add(node.MeshName),
                Parent = unchecked((uint)node.Parent),
            }).ToArray();
            var roles = new NodeRole[named.Length];
            fixed (NamedNode* list = named)
            fixed (NodeRole* found = roles)
            {
                Errors.Check(Native.fh_collider_names_read(list, (uint)named.Length, null, found));
            }
            return roles;
        }

        /// <summary>The index of the clip with this name, which may lack an armature's prefix.</summary>
        public static int FindClip(IEnumerable<string> clips, string name)
        {
            using var texts = new NativeTexts();
            IntPtr[] names = clips.Select(texts.Add).ToArray();
            fixed (IntPtr* list = names)
            {
                return unchecked((int)Native.fh_clip_find((byte**)list, (uint)names.Length, (byte*)texts.Add(name)));
            }
        }

        /// <summary>The index of a clip for each built-in Animation, chosen by the words in the clips' names. Choices
        /// of your own are kept.</summary>
        public static int[] ChooseClips(IEnumerable<string> clips, IReadOnlyDictionary<Animation, int>? own = null)
        {
            using var texts = new NativeTexts();
            IntPtr[] names = clips.Select(texts.Add).ToArray();
            var chosen = new int[Constants.AnimationCount];
            for (int state = 0; state < chosen.Length; state++)
            {
                chosen[state] = own is not null && own.TryGetValue((Animation)state, out int clip) ? clip : -1;
            }
            fixed (IntPtr* list = names)
            fixed (int* indices = chosen)
            {
                Errors.Check(Native.fh_clips_choose((byte**)list, (uint)names.Length, (uint*)indices, null));
            }
            return chosen;
        }
    }
}
