using System;
using System.Numerics;
using System.Runtime.InteropServices;
using System.Threading.Tasks;
using static Foothold.Tests.Checks;

namespace Foothold.Tests
{
    /// <summary>Each public method is a test.</summary>
    internal static class Walks
    {
        private const float Dt = 1f / 60;
        private static readonly Ray Down = new() { Origin = new Position(3, 5, 0), Path = new Vector3(0, -9, 0) };

        public static void LayoutsAreTheCompilers()
        {
            foreach ((Type type, int size, (string, int)[] offsets) in CompilerLayouts.All)
            {
                Expect(Marshal.SizeOf(type) == size, $"the size of {type}");
                foreach ((string field, int offset) in offsets)
                {
                    Expect(Marshal.OffsetOf(type, field) == (IntPtr)offset, $"the offset of {type}.{field}");
                }
            }
        }

        public static void ARefusalHasTheLibrarysMessage()
        {
            using World world = Yard(out Character hero);
            CharacterSettings settings = hero.Settings;
            settings.Walk.Speed = -1;
            FootholdException error = Throws<FootholdException>(() => hero.Settings = settings);
            Expect(error.Result == Result.ErrorInvalid && error.Message.Contains("walk.speed"), error.Message);
            Expect(Throws<FootholdException>(() => hero.Save(default)).Result == Result.ErrorCapacity, "no room");
            Throws<ArgumentException>(() => world.CreateMesh(new Vector3[6], default, new ushort[1]));
            Throws<FootholdException>(() => world.CreateMesh(new Vector3[3], stackalloc[] { 0, 1, -1 }));
        }

        public static void WhatIsDisposedThrows()
        {
            World world = Yard(out Character hero);
            using World other = world.CopyColliders();
            Throws<ArgumentException>(() => other.CreateCollider(world.CreateBox(Vector3.One)));
            hero.Dispose();
            Expect(Throws<FootholdException>(() => _ = hero.State).Result == Result.ErrorStaleId, "a stale id");
            world.Dispose();
            world.Dispose();
            hero.Dispose();
            Throws<ObjectDisposedException>(() => hero.Stop());
            Expect(other.CastRay(Down)?.Distance == 5, "the copy outlives it");
        }

        public static void ACallbackCannotChangeTheWorldOrUnwindThroughIt()
        {
            using World world = Yard(out Character hero);
            Expect(world.CastRay(Down, accept: (_, _) => false) is null, "the filter is asked");
            Throws<InvalidOperationException>(() => world.CastRay(Down, accept: (_, _) =>
            {
                world.Dispose();
                return true;
            }));
            world.AddMode(new Dash());
            hero.SetInput(new CharacterInput { Buttons = 2 });
            Throws<InvalidOperationException>(() => world.Step(Dt));
            int triangles = 0;
            world.Draw((in DebugItem item) => triangles += item.PointCount == 3 ? 1 : 0);
            Expect(triangles == 12, $"{triangles} triangles");
        }

        public static void AModeRollsBackAndRunsOnThreads()
        {
            var hashes = new ulong[2];
            for (uint workers = 1; workers <= 2; workers++)
            {
                using World world = Yard(out Character hero, workers);
                var dash = new Dash();
                world.AddMode(dash);
                world.CreateCharacter(CharacterDef.Default).Teleport(new Position(0, 0, 3));
                hero.SetInput(new CharacterInput { Buttons = 1 });
                Run(world, 5);
                byte[] saved = world.Save();
                Run(world, 20);
                world.Restore(saved);
                Expect(hero.GetModeState(dash) == 5 && hero.State.Mode == dash.Key, "it is dashing again");
                Run(world, 5);
                Expect(Math.Abs(hero.State.Position.X - 2) < 0.01, $"it dashed to {hero.State.Position}");
                hashes[workers - 1] = world.Hash;
            }
            Expect(hashes[0] == hashes[1], "one hash on two threads");
        }

        public static void ATickMakesNoGarbage()
        {
            using World world = Yard(out Character hero);
            world.AddMode(new Dash());
            var bytes = new byte[4096];
            double[] speed = { 4 };
            Accept all = static (_, _) => true;
            Camera camera = Camera.Default;
            long before = 0;
            for (int tick = 0; tick < 200; tick++)
            {
                before = tick == 100 ? GC.GetAllocatedBytesForCurrentThread() : before;
                hero.SetInput(new CharacterInput { Jump = tick % 50 == 0, Buttons = tick % 80 == 0 ? 1U : 0 });
                hero.SetField("speed", speed);
                world.Step(Dt);
                camera.Update(world, hero.State.Position, Dt);
                world.Restore(bytes.AsSpan(0, world.Save(bytes)));
                Expect(world.CastRay(Down, accept: all) is not null && hero.Events.ContactCount < 3, "a tick");
            }
            Expect(GC.GetAllocatedBytesForCurrentThread() == before, "no garbage");
        }

        public static void FieldsComeFromTheTable()
        {
            Field speed = Field.Find(FieldGroup.Character, "speed")!.Value;
            Expect(speed.Name == "walk.speed" && speed.UnitSymbol == "m/s", speed.Name);
            Expect(Array.Exists(Field.All(FieldGroup.Character), field => field.SceneKey == "mantle_height"), "mantle");
            CharacterSettings settings = CharacterDef.Default.Settings;
            Field.Set(ref settings, "mover.up", stackalloc double[] { 1, 0, 0 });
            Expect(settings.Mover.Up == Vector3.UnitX, "set by name");
        }

        public static void ARouteLeadsOntoACrate()
        {
            using World world = Yard(out Character hero);
            world.CreateCollider(world.CreateBox(new Vector3(3, 3, 3)), new Position(3, 0, 3));
            var goal = new Position(3, 1.5, 3);
            var options = new SurveyOptions { Starts = new[] { default(Position) }, Goals = new[] { goal } };
            options.Step = (character, _, dt) => character.World.Step(dt);
            using var first = new Survey(world, options);
            while (first.Advance().Status == SurveyStatus.Running)
            {
            }
            using var survey = new Survey(world, options, first.Save());
            Expect(survey.GetGoal(0).Status == GoalStatus.Reached && survey.GetOffMeshLinks(1).Length > 0, "a jump");
            Expect(survey.GetProof(survey.GetGoal(0).Proof).Inputs.Length > 0, "a proof");
            using var route = new Route(survey);
            Throws<InvalidOperationException>(survey.Dispose);
            Expect(route.SetGoal(world, 0, goal, 0.3f), "the goal is a place");
            Follower follower = default;
            for (ulong tick = 0; tick < 400; tick++)
            {
                hero.SetInput(route.Steer(hero, tick, ref follower).Input);
                world.Step(Dt);
            }
            Expect((hero.State.Position - goal).Length() < 0.5, $"it came to {hero.State.Position}");

            Span<PathCorner> corners = stackalloc PathCorner[16];
            Position start = default, aside = new(-3, 0, 0);
            Expect(route.FindPath(world, 0, start, goal, corners, out RoutePath path) && path.CornerCount > 2, "a path");
            RouteRules rules = route.Rules;
            rules.Jumps = false;
            route.Rules = rules;
            route.SetMaterialCost(3, 2);
            Expect(!route.FindPath(world, 0, start, goal, corners, out _), "no path without a jump");
            Expect(route.FindNearest(world, 0, start, goal)?.Y < 0.1, "the nearest point is on the ground");
            Expect((route.FindRandom(world, 0, start, 2, 7)!.Value - start).Length() <= 2, "a random point");
            CharacterSettings giant = CharacterDef.Default.Settings;
            giant.Mover.Radius *= 2;
            Expect(route.FindMisfit(giant) == "radius" && route.IsWalkClear(start, aside), "a misfit and a clear walk");
            world.CreateCollider(world.CreateBox(new Vector3(1, 4, 1)), new Position(-1.5, 2, 0));
            while (!survey.Update(world))
            {
            }
            Expect(!route.IsWalkClear(start, aside), "a new post is in the way");
            Expect(world.GetTriangles(new Position(-2, 3, -1), new Position(-1, 5, 1)).Count == 10, "its top and sides");
        }

        private static World Yard(out Character hero, uint workers = 1)
        {
            World world = workers == 1 ? new World() : new World(2, (job, count) => Parallel.Invoke(
                () => job.Run(0, count / 2, 0), () => job.Run(count / 2, count, 1)));
            world.CreateCollider(world.CreateBox(new Vector3(14, 1, 14)), new Position(0, -0.5, 0));
            hero = world.CreateCharacter(CharacterDef.Default);
            return world;
        }

        private static void Run(World world, int ticks)
        {
            for (int tick = 0; tick < ticks; tick++)
            {
                world.Step(Dt);
            }
        }

        /// <summary>Its state counts its ticks. The second button makes it misbehave.</summary>
        private sealed class Dash : Mode<int>
        {
            public Dash() : base(key: 7)
            {
            }

            public override bool Begins(ModeContext context, ref int state)
            {
                if (context.Input.Buttons == 2)
                {
                    context.World.Settle();
                }
                state = 0;
                return context.Step.ButtonsPressed == 1;
            }

            public override void Move(ModeContext context, ref int state, ref Motion motion)
            {
                (motion.Kind, motion.Velocity) = (MotionKind.Coast, new Vector3(12, 0, 0));
                state++;
            }

            public override bool Ends(ModeContext context, ref int state, ref Motion parting)
            {
                parting.Velocity = Vector3.Zero;
                return state == 10;
            }
        }
    }
}
