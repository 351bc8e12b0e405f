#nullable enable
using System;
using System.Numerics;

namespace Foothold
{
    /// <summary>Owns a world, and keeps its clients in step with it. A connection is any number that your transport has
    /// for a client. The methods that return a bool return false if the connection has no player.</summary>
    public sealed unsafe class NetServer : NetEnd
    {
        /// <summary>Build the level and add your modes first: clients are compared with the world as it is now.</summary>
        public NetServer(World world, string level = "", BeforeStep? beforeStep = null, ServerDef? def = null)
            : base(world, beforeStep) =>
            Open(level, (name, thunk, context, made) =>
            {
                ServerDef chosen = def ?? ServerDef.Default;
                (chosen.LevelPointer, chosen.BeforeStepPointer, chosen.ContextPointer) = (name, thunk, context);
                return Native.fh_server_create(world.Writable, &chosen, made);
            });

        public ServerState State
        {
            get
            {
                ServerState value;
                Errors.Check(Native.fh_server_get_state(Readable, &value));
                return value;
            }
        }

        /// <summary>Takes a packet. A bad one is no error: it is counted and dropped.</summary>
        public void Receive(uint connection, ReadOnlySpan<byte> packet)
        {
            fixed (byte* start = packet)
            {
                World.Check(Native.fh_server_receive(Writable, connection, start, (UIntPtr)packet.Length));
            }
        }

        /// <summary>Call it in place of World.Step, TickRate times a second.</summary>
        public void Step() => World.Check(Native.fh_server_step(Writable));

        /// <summary>The next packet to send, which holds until the next call. False if there is none.</summary>
        public bool NextPacket(out uint connection, out ReadOnlySpan<byte> packet)
        {
            uint to = 0;
            UIntPtr size = UIntPtr.Zero;
            fixed (byte* start = Outgoing)
            {
                Found(Native.fh_server_next_packet(Writable, &to, start, (UIntPtr)Outgoing.Length, &size));
            }
            connection = to;
            packet = Outgoing.AsSpan(0, (int)size);
            return !packet.IsEmpty;
        }

        /// <summary>The next player who has joined or left, or null.</summary>
        public ServerEvent? NextEvent()
        {
            ServerEvent value;
            return Found(Native.fh_server_next_event(Writable, &value)) ? value : null;
        }

        /// <summary>Call it when a connection closes.</summary>
        public bool Disconnect(uint connection) => Found(Native.fh_server_disconnect(Writable, connection));

        /// <summary>Gives the player a character to steer, or none.</summary>
        public bool SetCharacter(uint connection, Character? character) => Found(Native.fh_server_set_character(
            Writable, connection, character is { } given ? World.Own(given.World, given.Id) : default));

        /// <summary>From now on the client is told only of its own character and of those with these keys.</summary>
        public bool SetRelevant(uint connection, ReadOnlySpan<ulong> keys)
        {
            ulong none = 0;
            fixed (ulong* start = keys)
            {
                return Found(Native.fh_server_set_relevant(Writable, connection, keys.IsEmpty ? &none : start, (uint)keys.Length));
            }
        }

        /// <summary>Has ViewDistance decide again who is relevant to the client.</summary>
        public bool ResetRelevant(uint connection) => Found(Native.fh_server_set_relevant(Writable, connection, null, 0));

        /// <summary>A player as of the last step, or null.</summary>
        public PlayerState? Player(uint connection)
        {
            PlayerState value;
            return Errors.Found(Native.fh_server_get_player(Readable, connection, &value)) ? value : null;
        }

        /// <summary>Casts at the world as the player saw it when it made the input of the last step, through its own
        /// character.</summary>
        public Hit? CastRay(uint connection, Ray ray, Filter? filter = null, Accept? accept = null)
        {
            using var query = new Query(World, filter, accept);
            Filter chosen = query.Filter;
            Hit found;
            return Met(Native.fh_server_cast_ray(Readable, connection, &ray, &chosen, &found)) ? found : null;
        }

        public Hit? CastSphere(uint connection, Sphere sphere, Vector3 path, Filter? filter = null, Accept? accept = null)
        {
            using var query = new Query(World, filter, accept);
            Filter chosen = query.Filter;
            Hit found;
            return Met(Native.fh_server_cast_sphere(Readable, connection, &sphere, path, &chosen, &found)) ? found : null;
        }

        public Hit? CastCapsule(uint connection, Capsule capsule, Vector3 path, Filter? filter = null, Accept? accept = null)
        {
            using var query = new Query(World, filter, accept);
            Filter chosen = query.Filter;
            Hit found;
            return Met(Native.fh_server_cast_capsule(Readable, connection, &capsule, path, &chosen, &found)) ? found : null;
        }

        private protected override void Destroy(IntPtr end) => Native.fh_server_destroy(end);

        private static bool Met(Result result)
        {
            Query.ThrowWhatCallbacksThrew();
            return Errors.Found(result);
        }
    }
}
