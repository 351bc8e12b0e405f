#nullable enable
using System;
using System.Numerics;

namespace Foothold
{
    public sealed unsafe partial class World
    {
        /// <summary>With no indices, each three vertices are a triangle. Materials are one for each triangle.</summary>
        public Shape CreateMesh(
            ReadOnlySpan<Vector3> vertices, ReadOnlySpan<int> indices = default, ReadOnlySpan<ushort> materials = default)
        {
            Errors.RequireLength(materials.Length, (indices.IsEmpty ? vertices.Length : indices.Length) / 3, "materials");
            MeshDef def = MeshDef.Default;
            ShapeId id;
            fixed (Vector3* points = vertices)
            fixed (int* corners = indices)
            fixed (ushort* paints = materials)
            {
                (def.VerticesPointer, def.VertexCount) = ((IntPtr)points, (uint)vertices.Length);
                (def.IndicesPointer, def.IndexCount) = ((IntPtr)corners, (uint)indices.Length);
                def.MaterialsPointer = (IntPtr)paints;
                Check(Native.fh_shape_create_mesh(Writable, &def, &id));
            }
            return new Shape(this, id);
        }

        public Shape CreateHull(ReadOnlySpan<Vector3> points)
        {
            HullDef def = HullDef.Default;
            ShapeId id;
            fixed (Vector3* start = points)
            {
                (def.PointsPointer, def.PointCount) = ((IntPtr)start, (uint)points.Length);
                Check(Native.fh_shape_create_hull(Writable, &def, &id));
            }
            return new Shape(this, id);
        }

        public Shape CreateBox(Vector3 size, Vector3 center = default)
        {
            var def = new BoxDef { Center = center, Size = size };
            ShapeId id;
            Check(Native.fh_shape_create_box(Writable, &def, &id));
            return new Shape(this, id);
        }

        /// <summary>Heights come row after row. Holes and materials are one for each cell.</summary>
        public Shape CreateHeightField(
            ReadOnlySpan<float> heights, int columns, float spacingX = 1, float spacingZ = 1,
            ReadOnlySpan<byte> holes = default, ReadOnlySpan<ushort> materials = default)
        {
            if (columns < 1 || heights.Length % columns != 0)
            {
                throw new ArgumentException($"{heights.Length} heights are no whole rows of {columns}", nameof(heights));
            }
            int rows = heights.Length / columns;
            Errors.RequireLength(holes.Length, (columns - 1) * (rows - 1), "holes");
            Errors.RequireLength(materials.Length, (columns - 1) * (rows - 1), "materials");
            var def = new HeightFieldDef { Columns = (uint)columns, Rows = (uint)rows };
            (def.SpacingX, def.SpacingZ) = (spacingX, spacingZ);
            ShapeId id;
            fixed (float* samples = heights)
            fixed (byte* missing = holes)
            fixed (ushort* paints = materials)
            {
                (def.HeightsPointer, def.HolesPointer) = ((IntPtr)samples, (IntPtr)missing);
                def.MaterialsPointer = (IntPtr)paints;
                Check(Native.fh_shape_create_height_field(Writable, &def, &id));
            }
            return new Shape(this, id);
        }

        /// <summary>With the default settings.</summary>
        public Collider CreateCollider(Shape shape, Position position = default)
        {
            ColliderDef def = ColliderDef.Default;
            (def.Shape, def.Position) = (Own(shape.World, shape.Id), position);
            return CreateCollider(def);
        }

        public Collider CreateCollider(ColliderDef def)
        {
            ColliderId id;
            Check(Native.fh_collider_create(Writable, &def, &id));
            return new Collider(this, id);
        }

        /// <summary>Null if none has the key.</summary>
        public Collider? FindCollider(ulong key)
        {
            ColliderId id;
            return Errors.Found(Native.fh_collider_find(Readable, key, &id)) ? new Collider(this, id) : null;
        }

        public Mover CreateMover(MoverDef def)
        {
            MoverId id;
            Check(Native.fh_mover_create(Writable, &def, &id));
            return new Mover(this, id);
        }

        /// <summary>Null if none has the key.</summary>
        public Mover? FindMover(ulong key)
        {
            MoverId id;
            return Errors.Found(Native.fh_mover_find(Readable, key, &id)) ? new Mover(this, id) : null;
        }

        public Character CreateCharacter(CharacterDef def)
        {
            CharacterId id;
            Check(Native.fh_character_create(Writable, &def, &id));
            return new Character(this, id);
        }

        /// <summary>Null if none has the key.</summary>
        public Character? FindCharacter(ulong key)
        {
            CharacterId id;
            return Errors.Found(Native.fh_character_find(Readable, key, &id)) ? new Character(this, id) : null;
        }
    }
}
