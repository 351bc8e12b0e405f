#nullable enable
using System;
using System.Numerics;

namespace Foothold
{
    public unsafe partial struct Camera
    {
        public static Camera FirstPerson => Native.fh_default_first_person_camera();

        /// <summary>The move for a character's input, from any camera's forward and the character's up. In a
        /// left-handed engine, such as Unity, say so, or left and right are swapped.</summary>
        public static Vector3 RelativeMove(Vector3 forward, Vector3 up, Stick stick, bool leftHanded = false) =>
            Native.fh_camera_relative_move(forward, up, leftHanded ? new Stick(-stick.Right, stick.Forward) : stick);

        /// <summary>A positive yaw turns left, and a positive pitch looks up. In a left-handed engine, say so.</summary>
        public void Turn(float yaw, float pitch, bool leftHanded = false)
        {
            fixed (Camera* self = &this)
            {
                Errors.Check(Native.fh_camera_turn(self, leftHanded ? -yaw : yaw, pitch));
            }
        }

        /// <summary>Sets the view. With a null world nothing is in the way.</summary>
        public void Update(World? world, Position feet, float dt)
        {
            fixed (Camera* self = &this)
            {
                Errors.Check(Native.fh_camera_update(self, world?.Readable ?? IntPtr.Zero, feet, dt));
            }
        }
    }

    public partial struct Stick
    {
        public Stick(float right, float forward) => (Right, Forward) = (right, forward);

        public readonly Stick WithDeadZone(float deadZone) => Native.fh_stick_apply_dead_zone(this, deadZone);
    }

    public unsafe partial struct Clock
    {
        /// <summary>The dt to step with.</summary>
        public readonly float TickTime
        {
            get
            {
                Clock self = this;
                return Native.fh_clock_tick_time(&self);
            }
        }

        /// <summary>How far to draw each thing from its state before the last step to its state after.</summary>
        public readonly float Blend
        {
            get
            {
                Clock self = this;
                return Native.fh_clock_blend(&self);
            }
        }

        /// <summary>Adds a frame, and gives the number of ticks that are now due.</summary>
        public int Advance(double frameTime)
        {
            uint ticks;
            fixed (Clock* self = &this)
            {
                Errors.Check(Native.fh_clock_advance(self, frameTime, &ticks));
            }
            return (int)ticks;
        }
    }

    public unsafe partial struct PlatformMotion
    {
        /// <summary>The seconds that one round takes, or zero if it does not repeat.</summary>
        public readonly double Period
        {
            get
            {
                PlatformMotion self = this;
                return Native.fh_platform_period(&self);
            }
        }

        /// <summary>Give the time at which the next tick ends, and pass the pose to Collider.Move.</summary>
        public readonly Pose PoseAt(double seconds)
        {
            PlatformMotion self = this;
            Pose pose;
            Errors.Check(Native.fh_platform_pose(&self, seconds, &pose));
            return pose;
        }
    }

    public partial struct JumpArc
    {
        /// <summary>The jump speed and gravity that reach a height after so many seconds.</summary>
        public static JumpArc For(float height, float timeToApex) => Native.fh_jump_arc_for(height, timeToApex);
    }
}
