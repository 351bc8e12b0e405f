#nullable enable
using System;

namespace Foothold
{
    /// <summary>Geometry that colliders place in the world. A copy of this names the same one.</summary>
    public readonly unsafe struct Shape : IDisposable
    {
        public Shape(World world, ShapeId id) => (World, Id) = (world, id);

        public World World { get; }
        public ShapeId Id { get; }

        public ShapeInfo Info
        {
            get
            {
                ShapeInfo value;
                Errors.Check(Native.fh_shape_get_info(World.Readable, Id, &value));
                return value;
            }
        }

        /// <summary>Copies all its triangles, for which there must be room.</summary>
        public void GetTriangles(Span<Triangle> triangles)
        {
            fixed (Triangle* start = triangles)
            {
                Errors.Check(Native.fh_shape_get_triangles(World.Readable, Id, start, (uint)triangles.Length));
            }
        }

        /// <summary>Destroys it. To do so twice, or after its world, does nothing.</summary>
        public void Dispose()
        {
            if (World is { IsDisposed: false })
            {
                _ = Native.fh_shape_destroy(World.Writable, Id);
            }
        }
    }
}
