#nullable enable
using System;
using System.Numerics;

namespace Foothold
{
    /// <summary>Whether a query should see a collider or a mover. The other id is zeros.</summary>
    public delegate bool Accept(ColliderId collider, MoverId mover);

    public delegate void DrawItem(in DebugItem item);

    public sealed unsafe partial class World
    {
        /// <summary>The nearest hit, or null if the way is clear.</summary>
        public Hit? CastRay(Ray ray, Filter? filter = null, Accept? accept = null)
        {
            using var query = new Query(this, filter, accept);
            Filter chosen = query.Filter;
            Hit found;
            return Found(Native.fh_world_cast_ray(Readable, &ray, &chosen, &found)) ? found : null;
        }

        /// <summary>Lists the nearest hits in order, as many as fit, and returns how many that is.</summary>
        public int CastRayAll(
            Ray ray, Span<Hit> hits, Filter? filter = null, Accept? accept = null)
        {
            using var query = new Query(this, filter, accept);
            Filter chosen = query.Filter;
            uint count;
            fixed (Hit* start = hits)
            {
                Found(Native.fh_world_cast_ray_all(Readable, &ray, &chosen, start, (uint)hits.Length, &count));
            }
            return (int)count;
        }

        public Hit? CastSphere(Sphere sphere, Vector3 path, Filter? filter = null, Accept? accept = null)
        {
            using var query = new Query(this, filter, accept);
            Filter chosen = query.Filter;
            Hit found;
            return Found(Native.fh_world_cast_sphere(Readable, &sphere, path, &chosen, &found)) ? found : null;
        }

        public Hit? CastCapsule(Capsule capsule, Vector3 path, Filter? filter = null, Accept? accept = null)
        {
            using var query = new Query(this, filter, accept);
            Filter chosen = query.Filter;
            Hit found;
            return Found(Native.fh_world_cast_capsule(Readable, &capsule, path, &chosen, &found)) ? found : null;
        }

        /// <summary>Null if every ray misses.</summary>
        public ProbeResult? ProbeGround(Probe probe, Filter? filter = null, Accept? accept = null)
        {
            using var query = new Query(this, filter, accept);
            Filter chosen = query.Filter;
            ProbeResult found;
            return Found(Native.fh_world_probe_ground(Readable, &probe, &chosen, &found)) ? found : null;
        }

        /// <summary>Lists the overlaps, as many as fit, and returns how many that is.</summary>
        public int OverlapBox(
            Box box, Vector3 up, Span<Overlap> overlaps, Filter? filter = null, Accept? accept = null)
        {
            using var query = new Query(this, filter, accept);
            Filter chosen = query.Filter;
            uint count;
            fixed (Overlap* start = overlaps)
            {
                Found(Native.fh_world_overlap_box(Readable, &box, up, &chosen, start, (uint)overlaps.Length, &count));
            }
            return (int)count;
        }

        public int OverlapHull(
            Hull hull, Vector3 up, Span<Overlap> overlaps, Filter? filter = null, Accept? accept = null)
        {
            using var query = new Query(this, filter, accept);
            Filter chosen = query.Filter;
            uint count;
            fixed (Overlap* start = overlaps)
            {
                Found(Native.fh_world_overlap_hull(Readable, &hull, up, &chosen, start, (uint)overlaps.Length, &count));
            }
            return (int)count;
        }

        public int OverlapCapsule(
            Capsule capsule, Span<Overlap> overlaps, Filter? filter = null, Accept? accept = null)
        {
            using var query = new Query(this, filter, accept);
            Filter chosen = query.Filter;
            uint count;
            fixed (Overlap* start = overlaps)
            {
                Found(Native.fh_world_overlap_capsule(Readable, &capsule, &chosen, start, (uint)overlaps.Length, &count));
            }
            return (int)count;
        }

        /// <summary>The nearest place for its feet at which it fits, or null.</summary>
        public Position? FindRoom(Capsule capsule, float maxDistance, Filter? filter = null, Accept? accept = null)
        {
            using var query = new Query(this, filter, accept);
            Filter chosen = query.Filter;
            Position found;
            return Found(Native.fh_world_find_room(Readable, &capsule, maxDistance, &chosen, &found)) ? found : null;
        }

        public bool CapsuleFits(Capsule capsule, Filter? filter = null, Accept? accept = null)
        {
            using var query = new Query(this, filter, accept);
            Filter chosen = query.Filter;
            byte fits;
            Found(Native.fh_world_capsule_fits(Readable, &capsule, &chosen, &fits));
            return fits != 0;
        }

        /// <summary>Gives the world as lines and triangles. With no filter it has the triggers too.</summary>
        public void Draw(DrawItem draw, DebugDraw? options = null, Filter? filter = null)
        {
            using var query = new Query(this, filter, null, draw);
            Filter chosen = query.Filter;
            DebugDraw def = options ?? DebugDraw.Default;
            def.DrawPointer = Query.DrawPointer;
            Found(Native.fh_world_draw(Readable, &def, filter is null ? null : &chosen));
        }

        /// <summary>How many trigger events there have been since this tick began.</summary>
        public int TriggerEventCount
        {
            get
            {
                uint count;
                Errors.Check(Native.fh_world_get_trigger_events(Readable, null, 0, &count));
                return (int)count;
            }
        }

        /// <summary>Lists them, as many as fit, and returns how many that is.</summary>
        public int GetTriggerEvents(Span<TriggerEvent> events)
        {
            uint count;
            fixed (TriggerEvent* start = events)
            {
                Errors.Check(Native.fh_world_get_trigger_events(Readable, start, (uint)events.Length, &count));
            }
            return Math.Min((int)count, events.Length);
        }

        private static bool Found(Result result)
        {
            Query.ThrowWhatCallbacksThrew();
            return Errors.Found(result);
        }
    }
}
