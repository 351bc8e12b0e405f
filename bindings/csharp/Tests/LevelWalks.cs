using System;
using System.Linq;
using System.Numerics;
using static Foothold.Tests.Checks;

namespace Foothold.Tests
{
    /// <summary>Baked levels, and the helpers that come with a level.</summary>
    internal static class LevelWalks
    {
        private static readonly string[] Clips = { "Rig|Idle", "WallRun", "Running" };

        public static void ABakedLevelKeepsItsNamesAndItsHash()
        {
            using World built = new(), loaded = new();
            Collider floor = built.CreateCollider(built.CreateBox(new Vector3(20, 1, 20)), new Position(0, -0.5, 0));
            built.CreateCollider(built.CreateBox(Vector3.One), new Position(5, 0.5, 0));
            byte[] bytes = built.SaveLevel("höhle", new[] { new NamedCollider(floor, "床") });
            LevelInfo info = LevelInfo.Read(bytes, out string name)!.Value;
            Expect(name == "höhle" && info.ColliderCount == 2 && info.Id == built.LevelId, "its start");
            NamedCollider[] colliders = loaded.LoadLevel(bytes);
            Expect(string.Join("/", colliders.Select(each => each.Name)) == "床/", "its names");
            Expect(colliders[1].Collider.State.Position.X == 5 && loaded.Hash == built.Hash, "its colliders");
            Expect(Throws<FootholdException>(() => loaded.LoadLevel(bytes)).Result == Result.ErrorDuplicateKey, "keys");
            LevelPlacement beside = LevelPlacement.Default;
            (beside.Position, beside.KeyOffset) = (new Position(30, 0, 0), 2);
            Expect(loaded.LoadLevel(bytes, beside)[1].Collider.State.Position.X == 35, "a second copy");
            Throws<ArgumentException>(() => loaded.SaveLevel("", new[] { new NamedCollider(floor, "") }));
        }

        public static void ADamagedLevelIsRefusedByItsCause()
        {
            using var world = new World();
            byte[] bytes = world.SaveLevel();
            bytes[^1] ^= 1;
            Expect(Throws<FootholdException>(() => world.LoadLevel(bytes)).Message.Contains("damaged"), "damage");
            Expect(Throws<FootholdException>(() => world.LoadLevel(default)).Result == Result.ErrorBadLevel, "no bytes");
            Expect(LevelInfo.Read(bytes.AsSpan(1), out _) is null, "no level");
        }

        public static void AStartAvoidsWhatIsRefused()
        {
            using var world = new World();
            Collider wide = world.CreateCollider(world.CreateBox(new Vector3(20, 2, 20)));
            world.CreateCollider(world.CreateBox(new Vector3(2, 2, 2)), new Position(20, 5, 0));
            Expect(Math.Abs(world.FindStart().Position.Y - 1) < 0.01, "the wide floor");
            Expect(world.FindStart(accept: (collider, _) => !collider.Equals(wide.Id)).Position.Y > 6, "the perch");
            Throws<FormatException>(() => world.FindStart(accept: (_, _) => throw new FormatException()));
        }

        public static void NamesAndPlatformsAreTheLibrarys()
        {
            NodeRole[] roles = Names.ReadColliderNames(
                new (string, string?, int)[] { ("Draft-noimp", null, -1), ("A-col", "", 0), ("B", "Rock-convcol", -1) });
            Expect(roles[1].Collision == Collision.None && roles[2].Collision == Collision.Hull, "collider names");
            int[] chosen = Names.ChooseClips(Clips);
            Expect(chosen[(int)Animation.Run] == 2 && chosen[(int)Animation.WallRun] == 1, "clips by their words");
            Expect(Names.FindClip(Clips, "idle") == 0 && Names.FindClip(Clips, "Fly") == -1, "a clip by its name");
            PlatformMotion lift = PlatformMotion.Default;
            (lift.Travel, lift.TravelTime) = (new Position(0, 4, 0), 2);
            Expect(lift.PoseAt(3).Position.Y == 2 && lift.Period == 4, "a lift");
        }

        public static void InALeftHandedEngineRightIsStillRight()
        {
            var right = new Stick(1, 0);
            Expect(Camera.RelativeMove(Vector3.UnitZ, Vector3.UnitY, right).X == -1, "right-handed");
            Expect(Camera.RelativeMove(Vector3.UnitZ, Vector3.UnitY, right, leftHanded: true).X == 1, "left-handed");
            Camera camera = Camera.Default;
            camera.Turn(MathF.PI / 2, 0, leftHanded: true);
            Expect(camera.Heading.X < -0.99f, "a turn to the left");
        }
    }
}
