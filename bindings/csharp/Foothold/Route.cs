#nullable enable
using System;

namespace Foothold
{
    /// <summary>The way to one goal from every place of a survey. Any number of characters may follow it.</summary>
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

        /// <summary>False, and the last goal is kept, if no place is there. Call it on every tick to chase.</summary>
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
