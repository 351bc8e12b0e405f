using System;
using System.Numerics;
using static Foothold.Tests.Checks;

namespace Foothold.Tests
{
    /// <summary>Each public method is a test.</summary>
    internal static class NetWalks
    {
        private const ulong Lift = 2;
        private const ulong Hoop = 3;

        public static void AClientRidesALiftAndAgreesWithItsServer()
        {
            using World home = Yard();
            using World away = Yard();
            using var server = new NetServer(home, "yard", RaiseLift);
            using var client = new NetClient(away, "yard", RaiseLift);
            int jumps = 0;
            int shots = 0;
            string crossings = "";
            for (int tick = 0; tick < 240; tick++)
            {
                Play(server, client, new CharacterInput { Jump = tick is >= 60 and < 65 }, tick == 150 ? new byte[] { 7 } : null);
                while (client.NextEvent() is { } happened)
                {
                    jumps += happened.Flags.HasFlag(Events.Jumped) ? 1 : 0;
                }
                while (client.NextTriggerEvent() is { TriggerKey: Hoop } crossing)
                {
                    crossings += crossing.Kind;
                }
                shots += server.Player(5) is { DataSize: 1 } player && player.Data[0] == 7 ? 1 : 0;
            }
            Expect(jumps == 1 && shots == 1, $"{jumps} jumps and {shots} shots");
            Expect(crossings == "EnteredLeft", crossings);
            Expect(client.State.Status == ClientStatus.Playing && client.Desync is null, "it plays");
            double deck = client.PoseOf(away.FindCollider(Lift)!.Value).Position.Y + 0.5;
            Expect(deck > 2 && Math.Abs(client.Poses[0].Position.Y - deck) < 0.01, "it is drawn on the lift");
            Expect(client.PoseOf(new Character(away, client.State.Character))?.Own == true, "it is its own");
            var down = new Ray { Origin = new Position(0, 9, 0), Path = new Vector3(0, -9, 0) };
            Expect(Math.Abs(server.CastRay(5, down)!.Value.Point.Y - deck) < 0.1, "a shot passes through the shooter");

            ulong hash = away.Hash;
            while (server.State.Tick < client.State.Tick)
            {
                server.Step();
            }
            Expect(hash == home.Hash, "one hash");
        }

        public static void AnotherLevelIsRefusedByName()
        {
            using World home = Yard();
            using World away = Yard();
            using var server = new NetServer(home, "yard");
            using var client = new NetClient(away, "döcks");
            Play(server, client, default, null);
            Play(server, client, default, null);
            Expect(client.Refusal.Contains("\"yard\"") && client.Refusal.Contains("\"döcks\""), client.Refusal);
        }

        public static void BeforeStepCannotDestroyWhatCalledItAndAWorldTakesItsServerAlong()
        {
            World home = Yard();
            var server = new NetServer(home, beforeStep: (world, _) => world.Dispose());
            Throws<InvalidOperationException>(server.Step);
            home.Dispose();
            Throws<ObjectDisposedException>(server.Step);
        }

        private static World Yard()
        {
            var world = new World();
            ColliderDef def = ColliderDef.Default;
            (def.Shape, def.Key) = (world.CreateBox(new Vector3(4, 1, 4)).Id, Lift);
            world.CreateCollider(def);
            (def.Key, def.Position, def.Settings.Trigger) = (Hoop, new Position(0, 0.6, 0), true);
            world.CreateCollider(def);
            return world;
        }

        private static void RaiseLift(World world, uint tick) =>
            world.FindCollider(Lift)!.Value.Move(new Position(0, tick / 100.0, 0), Quaternion.Identity);

        private static void Play(NetServer server, NetClient client, CharacterInput input, byte[]? data)
        {
            for (int ticks = client.Advance(1.0 / 60); ticks > 0; ticks--, data = null)
            {
                client.Step(input, data);
            }
            while (client.NextPacket(out ReadOnlySpan<byte> packet))
            {
                server.Receive(5, packet);
            }
            while (server.NextEvent() is { Kind: ServerEventKind.Joined } joined)
            {
                CharacterDef def = CharacterDef.Default;
                (def.Key, def.Position) = (1, new Position(0, 1, 0));
                server.SetCharacter(joined.Connection, server.World.CreateCharacter(def));
            }
            server.Step();
            while (server.NextPacket(out _, out ReadOnlySpan<byte> packet))
            {
                client.Receive(packet);
            }
        }
    }
}
