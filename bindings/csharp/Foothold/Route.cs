#nullable enable
using System;

namespace Foothold
{
    /// <summary>A goal, with rules for the way there. Any number of characters may follow it.</summary>
    public sealed unsafe class Route : IDisposable
    {
        private readonly Survey survey;
        private IntPtr handle;

        /// <summary>The survey must have ended.</summary>
        public Route(Survey survey)
        {
            IntPtr made;
            survey.Check(Native.fh_route_create(survey.Handle, &made));
            (this.survey, handle) = (survey, made);
            survey.RouteCount++;
        }

        private IntPtr Handle => handle == IntPtr.Zero ? throw new ObjectDisposedException(nameof(Route)) : handle;

        public RouteRules Rules
        {
            get
            {
                RouteRules rules;
                Errors.Check(Native.fh_route_get_rules(Handle, &rules));
                return rules;
            }
            set => survey.Check(Native.fh_route_set_rules(Handle, &value));
        }

        /// <summary>A metre of floor that has this material then counts as so many metres, from 1 to 1000.</summary>
        public void SetMaterialCost(ushort material, float cost) =>
            survey.Check(Native.fh_route_set_material_cost(Handle, material, cost));

        /// <summary>Writes as many of the path's corners as fit. False if there is no way.</summary>
        public bool FindPath(World world, ulong tick, Position from, Position to, Span<PathCorner> corners, out RoutePath path)
        {
            RoutePath own = default;
            Result result;
            fixed (PathCorner* first = corners)
            {
                result = Native.fh_route_find_path(Handle, world.Readable, tick, from, to, first, (uint)corners.Length, &own);
            }
            path = own;
            return survey.Found(result);
        }

        /// <summary>Of all that can be reached from a position, what is nearest to a point. Null off the map.</summary>
        public Position? FindNearest(World world, ulong tick, Position from, Position point)
        {
            Position nearest;
            return survey.Found(Native.fh_route_find_nearest(Handle, world.Readable, tick, from, point, &nearest)) ? nearest : null;
        }

        /// <summary>A point within a radius that can be reached. The same seed gives the same one. Null off the map.</summary>
        public Position? FindRandom(World world, ulong tick, Position from, float radius, ulong seed)
        {
            Position point;
            return survey.Found(Native.fh_route_find_random(Handle, world.Readable, tick, from, radius, seed, &point)) ? point : null;
        }

        /// <summary>Whether a straight walk keeps to open floor.</summary>
        public bool IsWalkClear(Position from, Position to)
        {
            byte clear;
            Errors.Check(Native.fh_route_is_walk_clear(Handle, from, to, &clear));
            return clear != 0;
        }

        /// <summary>A setting in which these are less able than the survey's, or null. Steer refuses such a character.</summary>
        public string? FindMisfit(CharacterSettings settings)
        {
            byte* name = Native.fh_route_find_misfit(Handle, &settings);
            return name is null ? null : Text.Decode(name);
        }

        /// <summary>False, and the last goal is kept, if no floor is there. Call it on every tick to chase.</summary>
        public bool SetGoal(World world, ulong tick, Position goal, float distance) =>
            survey.Found(Native.fh_route_set_goal(Handle, world.Readable, tick, goal, distance));

        /// <summary>Leads to a finding or a goal of the survey.</summary>
        public void SetProof(uint proof) => survey.Check(Native.fh_route_set_proof(Handle, proof));

        /// <summary>Call it once before each tick, and give the character the input. A new follower is zeros.</summary>
        public Steering Steer(Character character, ulong tick, ref Follower follower)
        {
            Steering steering;
            fixed (Follower* own = &follower)
            {
                survey.Check(Native.fh_route_steer(Handle, character.World.Readable, tick, character.Id, own, &steering));
            }
            return steering;
        }

        /// <summary>The link to take from a place. Null at the goal, or if there is no way.</summary>
        public uint? GetNextLink(uint place)
        {
            uint link;
            return Errors.Found(Native.fh_route_get_next_link(Handle, place, &link)) ? link : null;
        }

        public void Dispose()
        {
            if (handle != IntPtr.Zero)
            {
                survey.Guard.RequireIdle();
                Native.fh_route_destroy(handle);
                handle = IntPtr.Zero;
                survey.RouteCount--;
            }
        }
    }
}
