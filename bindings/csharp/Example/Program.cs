// The tutorial's world: an uneven floor with a hill, a lift, and a player that runs up the hill and jumps onto the lift.
using System;
using System.Numerics;
using Foothold;
using Tutorial;

const int TickRate = 240;
const int Samples = 17;
var liftStart = new Position(-0.5, 3.5, -2);

using var world = new World();
var heights = new float[Samples * Samples];
for (int i = 0; i < heights.Length; i++)
{
    (int x, int z) = (i % Samples - 8, i / Samples - 8);
    heights[i] = Math.Clamp(x * 0.6f, 0, 1.8f) + (x * z % 3 == 0 ? 0 : 0.1f);
}
world.CreateCollider(world.CreateHeightField(heights, Samples), new Position(-8, 0, -8));
Collider lift = world.CreateCollider(world.CreateBox(new Vector3(1.5f, 0.5f, 1.5f)), liftStart);
var player = new Player(world);

bool rode = false;
for (int tick = 1; tick <= 7 * TickRate; tick++)
{
    // After 2 s, the lift rises by 1.5 m in 1.25 s, rests for 0.75 s, and comes down again.
    double time = (double)tick / TickRate;
    double cycle = Math.Max(time - 2, 0) % 4;
    double raised = cycle < 2 ? Math.Min(cycle / 1.25, 1) : 1 - Math.Min((cycle - 2) / 1.25, 1);
    lift.Move(liftStart + new Vector3(0, 1.5f * (float)raised, 0), Quaternion.Identity);

    // The script waits on the hill until the lift is down. A game would read the keys.
    Vector3 way = (time < 5 ? new Position(2.4, 0, -2) : liftStart) - player.State.Position;
    player.Act(-Vector3.UnitZ, new Stick(2 * way.X, -2 * way.Z), jump: time > 5.05);
    world.Step(1f / TickRate);

    CharacterState state = player.State;
    rode = state.OnGround && state.Ground.Collider.Equals(lift.Id);
    if (tick % TickRate == 0)
    {
        Console.WriteLine($"{time} s: {state.Animation} at a height of {state.Position.Y:F2} m{(rode ? ", on the lift" : "")}");
    }
}
return rode ? 0 : 1;
