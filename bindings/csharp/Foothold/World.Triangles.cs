#nullable enable
using System;
using System.Collections.Generic;
using System.Runtime.InteropServices;

namespace Foothold
{
    public sealed unsafe partial class World
    {
        private static readonly Native.fh_world_triangle_fn TriangleThunk = OnTriangle;

        /// <summary>The colliders' triangles that touch a box, and perhaps some near it, in no fixed order.</summary>
        public List<WorldTriangle> GetTriangles(Position lower, Position upper, Filter? filter = null, Accept? accept = null)
        {
            using var query = new Query(this, filter, accept);
            Filter chosen = query.Filter;
            var triangles = new List<WorldTriangle>();
            GCHandle list = GCHandle.Alloc(triangles);
            try
            {
                IntPtr visit = Marshal.GetFunctionPointerForDelegate(TriangleThunk);
                Found(Native.fh_world_visit_triangles(Readable, lower, upper, &chosen, visit, (void*)GCHandle.ToIntPtr(list)));
            }
            finally
            {
                list.Free();
            }
            return triangles;
        }

        [MonoPInvokeCallback(typeof(Native.fh_world_triangle_fn))]
        private static void OnTriangle(WorldTriangle* triangle, void* context) =>
            ((List<WorldTriangle>)GCHandle.FromIntPtr((IntPtr)context).Target!).Add(*triangle);
    }
}
