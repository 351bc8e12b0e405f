#nullable enable
using System;

namespace Foothold
{
    public unsafe partial struct Field
    {
        /// <summary>As C spells it, such as walk.speed.</summary>
        public readonly string Name => Text.Decode((byte*)NamePointer);

        public readonly string SceneKey => Text.Decode((byte*)SceneKeyPointer);

        /// <summary>For an enum, a word for each value from 0 up.</summary>
        public readonly string[] Choices =>
            Text.Decode((byte*)ChoicesPointer).Split(' ', StringSplitOptions.RemoveEmptyEntries);

        /// <summary>Such as m/s.</summary>
        public readonly string UnitSymbol => Text.Decode(Native.fh_unit_symbol(Unit));

        public static Field[] All(FieldGroup group)
        {
            var fields = new Field[Native.fh_field_count(group)];
            for (uint i = 0; i < fields.Length; i++)
            {
                Field field;
                Errors.Check(Native.fh_field_at(group, i, &field));
                fields[i] = field;
            }
            return fields;
        }

        /// <summary>By its name or its scene key. Null if there is none.</summary>
        public static Field? Find(FieldGroup group, string name)
        {
            Field field;
            fixed (byte* text = Text.Encode(name, stackalloc byte[Text.LongestName]))
            {
                return Errors.Found(Native.fh_field_find(group, text, &field)) ? field : null;
            }
        }

        /// <summary>Reads a field of a character's, a mover's or a collider's settings, or of an input.</summary>
        public static void Get<T>(T settings, string name, Span<double> values) where T : unmanaged
        {
            fixed (byte* text = Text.Encode(name, stackalloc byte[Text.LongestName]))
            fixed (double* numbers = values)
            {
                Errors.Check(Native.fh_field_get(GroupOf<T>(), &settings, text, numbers, (uint)values.Length), name);
            }
        }

        public static void Set<T>(ref T settings, string name, ReadOnlySpan<double> values) where T : unmanaged
        {
            fixed (byte* text = Text.Encode(name, stackalloc byte[Text.LongestName]))
            fixed (double* numbers = values)
            fixed (T* target = &settings)
            {
                Errors.Check(Native.fh_field_set(GroupOf<T>(), target, text, numbers, (uint)values.Length), name);
            }
        }

        private static FieldGroup GroupOf<T>() =>
            typeof(T) == typeof(CharacterSettings) ? FieldGroup.Character
            : typeof(T) == typeof(MoverSettings) ? FieldGroup.Mover
            : typeof(T) == typeof(ColliderSettings) ? FieldGroup.Collider
            : typeof(T) == typeof(CharacterInput) ? FieldGroup.Input
            : throw new ArgumentException($"{typeof(T).Name} has no table of fields.");
    }
}
