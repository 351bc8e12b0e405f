using System.IO;
using System.Numerics;

namespace Foothold.Tests
{
    /// <summary>tests/bindings/replay.c, written again.</summary>
    internal static class Replay
    {
        private const uint Ticks = 1200, Halfway = 600, TicksATurn = 40, Walkers = 12, LiftKey = 4;
        private const int Samples = 17, LevelTicks = 600;

        internal static ulong Run(bool restoring, string file)
        {
            using var world = new World();
            Build(world);
            if (restoring)
            {
                world.Restore(File.ReadAllBytes(file));
            }
            for (uint tick = restoring ? Halfway : 0; tick < Ticks; tick++)
            {
                if (tick == Halfway && !restoring)
                {
                    File.WriteAllBytes(file, world.Save());
                }
                Play(world, tick);
            }
            return world.Hash;
        }

        internal static ulong Bake(string file)
        {
            using var world = new World();
            Build(world);
            var lift = new NamedCollider(world.FindCollider(LiftKey)!.Value, "lift");
            File.WriteAllBytes(file, world.SaveLevel("replay", new[] { lift }));
            return world.LevelId;
        }

        internal static ulong WalkLevel(string file)
        {
            using var world = new World();
            world.LoadLevel(File.ReadAllBytes(file));
            Start start = world.FindStart();
            CharacterDef def = CharacterDef.Default;
            (def.Key, def.Position, def.Yaw) = (1, start.Position, start.Yaw);
            Character hero = world.CreateCharacter(def);
            for (int tick = 0; tick < LevelTicks; tick++)
            {
                var move = new Vector3((float)Exact.Sin(tick / 40.0), 0, (float)Exact.Cos(tick / 40.0));
                hero.SetInput(new CharacterInput { Move = move, Jump = tick % 50 == 0 });
                world.Step((float)(1.0 / 60));
            }
            return world.Hash;
        }

        private static ColliderDef Placed(Shape shape, ulong key, double x, double y, double z)
        {
            ColliderDef def = ColliderDef.Default;
            (def.Shape, def.Key, def.Position) = (shape.Id, key, new Position(x, y, z));
            return def;
        }

        private static void Build(World world)
        {
            var heights = new float[Samples * Samples];
            for (int i = 0; i < heights.Length; i++)
            {
                heights[i] = i * 7 % 5 / 16f;
            }
            world.CreateCollider(Placed(world.CreateHeightField(heights, Samples), 1, -8, 0, -8));
            Vector3[] corners = { new(0, 0, 0), new(3, 0, 0), new(3, 1.5f, 4), new(0, 1.5f, 4) };
            int[] indices = { 0, 1, 2, 0, 2, 3 };
            world.CreateCollider(Placed(world.CreateMesh(corners, indices), 2, -6, 0, 2));
            Vector3[] points = { new(-1, 0, -1), new(1, 0, -1), new(0, 0, 1.5f), new(0, 2, 0) };
            ColliderDef rock = Placed(world.CreateHull(points), 3, 3, 0, 3);
            rock.Settings.Scale = new Vector3(1.5f, 1, -1);
            world.CreateCollider(rock);
            world.CreateCollider(Placed(world.CreateBox(new Vector3(4, 0.5f, 3)), LiftKey, 0, 0, 0));
            ColliderDef pool = Placed(world.CreateBox(new Vector3(8, 3, 3)), 5, 0, 1, -6);
            (pool.Settings.Trigger, pool.Settings.Volume) = (true, Volume.Water);
            world.CreateCollider(pool);
            for (uint i = 0; i < Walkers; i++)
            {
                CharacterDef def = CharacterDef.Default;
                (def.Key, def.Position) = (100 + i, new Position(i - 5.5, 1, -1));
                def.Settings.Walk.Speed = 3 + i / 4f;
                def.Settings.Jump.AirJumps = i % 2;
                def.Settings.Respawn.KillHeight = -4;
                world.CreateCharacter(def);
            }
        }

        private static void Play(World world, uint tick)
        {
            double time = tick / 60.0;
            var height = new Position(0, 0.5 - 0.5 * Exact.Cos(time), 0);
            world.FindCollider(LiftKey)!.Value.Move(height, Exact.FromEuler(0, time / 2, 0));
            for (uint i = 0; i < Walkers; i++)
            {
                uint dice = (tick / TicksATurn * Walkers + i + 1) * 2654435761U;
                double heading = (dice >> 24) / 40.0;
                world.FindCharacter(100 + i)!.Value.SetInput(new CharacterInput
                {
                    Move = new Vector3((float)Exact.Sin(heading), 0, (float)Exact.Cos(heading)),
                    Jump = (dice >> 8) % 3 == 0,
                    Crouch = (dice >> 12) % 7 == 0,
                    Sprint = (dice >> 16) % 4 == 0,
                });
            }
            world.Step((float)(1.0 / 60));
        }
    }
}
