#nullable enable
using System;

namespace Foothold
{
    /// <summary>Predicts a server's world. It creates and destroys the characters itself, with the server's keys.</summary>
    public sealed unsafe class NetClient : NetEnd
    {
        private readonly DrawnPose[] poses = new DrawnPose[Constants.MaxRelevant];

        /// <summary>The world has the server's level and modes.</summary>
        public NetClient(World world, string level = "", BeforeStep? beforeStep = null, ClientDef? def = null)
            : base(world, beforeStep) =>
            Open(level, (name, thunk, context, made) =>
            {
                ClientDef chosen = def ?? ClientDef.Default;
                (chosen.LevelPointer, chosen.BeforeStepPointer, chosen.ContextPointer) = (name, thunk, context);
                return Native.fh_client_create(world.Writable, &chosen, made);
            });

        public ClientState State
        {
            get
            {
                ClientState value;
                Errors.Check(Native.fh_client_get_state(Readable, &value));
                return value;
            }
        }

        /// <summary>Why the server refused it, as a sentence. Otherwise empty.</summary>
        public string Refusal => Text.Decode(Native.fh_client_refusal(Readable));

        /// <summary>The last time that its hash differed from the server's, or null.</summary>
        public Desync? Desync
        {
            get
            {
                Desync value;
                return Errors.Found(Native.fh_client_get_desync(Readable, &value)) ? value : null;
            }
        }

        /// <summary>How to draw each character and mover that the server has sent. It holds until it is read again.</summary>
        public ReadOnlySpan<DrawnPose> Poses
        {
            get
            {
                uint count;
                fixed (DrawnPose* start = poses)
                {
                    Errors.Check(Native.fh_client_get_poses(Readable, start, (uint)poses.Length, &count));
                }
                return poses.AsSpan(0, (int)count);
            }
        }

        /// <summary>Takes a packet. A bad one is no error: it is counted and dropped.</summary>
        public void Receive(ReadOnlySpan<byte> packet)
        {
            fixed (byte* start = packet)
            {
                World.Check(Native.fh_client_receive(Writable, start, (UIntPtr)packet.Length));
            }
        }

        /// <summary>Call it once in each frame, with the real seconds since the last. Returns how many times to call
        /// Step now.</summary>
        public int Advance(double frameTime)
        {
            uint ticks;
            World.Check(Native.fh_client_advance(Writable, frameTime, &ticks));
            return (int)ticks;
        }

        /// <summary>Predicts one tick. The data is up to MaxInputData bytes of your own, for the server.</summary>
        public void Step(CharacterInput input, ReadOnlySpan<byte> data = default)
        {
            fixed (byte* start = data)
            {
                World.Check(Native.fh_client_step(Writable, &input, start, (UIntPtr)data.Length));
            }
        }

        /// <summary>The next packet to send, which holds until the next call. False if there is none.</summary>
        public bool NextPacket(out ReadOnlySpan<byte> packet)
        {
            UIntPtr size = UIntPtr.Zero;
            fixed (byte* start = Outgoing)
            {
                Found(Native.fh_client_next_packet(Writable, start, (UIntPtr)Outgoing.Length, &size));
            }
            packet = Outgoing.AsSpan(0, (int)size);
            return !packet.IsEmpty;
        }

        /// <summary>What has happened in the picture, or null. Each event is given once, however often it is replayed.</summary>
        public ClientEvent? NextEvent()
        {
            ClientEvent value;
            return Found(Native.fh_client_next_event(Writable, &value)) ? value : null;
        }

        /// <summary>The next time that someone in the picture entered or left a trigger, or null. Each is given once.
        /// If a predicted one turns out not to have happened, the opposite one follows.</summary>
        public TriggerEvent? NextTriggerEvent()
        {
            TriggerEvent value;
            return Found(Native.fh_client_next_trigger_event(Writable, &value)) ? value : null;
        }

        /// <summary>Null for a character that the server did not send.</summary>
        public DrawnPose? PoseOf(Character character)
        {
            DrawnPose value;
            CharacterId id = World.Own(character.World, character.Id);
            return Errors.Found(Native.fh_client_get_pose(Readable, id, &value)) ? value : null;
        }

        /// <summary>Where to draw a collider, so that those who stand on it are drawn on it.</summary>
        public Pose PoseOf(Collider collider)
        {
            Pose value;
            Errors.Check(Native.fh_client_get_collider_pose(Readable, World.Own(collider.World, collider.Id), &value));
            return value;
        }

        private protected override void Destroy(IntPtr end) => Native.fh_client_destroy(end);
    }

    public unsafe partial struct Desync
    {
        /// <summary>Such as "walk.speed" or "position". It is "missing" for what the client's world lacks.</summary>
        public readonly string Field => Text.Decode((byte*)FieldPointer);
    }
}
