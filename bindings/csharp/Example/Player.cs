using System.Numerics;
using Foothold;

namespace Tutorial
{
    internal sealed class Player
    {
        private readonly Character character;

        public Player(World world)
        {
            CharacterDef def = CharacterDef.Default;
            def.Settings.Mover.Radius = 0.5f;
            def.Settings.Mover.Height = 1.875f;
            def.Settings.Mover.MaxSlope = (float)Exact.Radians(65);
            def.Settings.Walk.MaxSpeed = 4.8f;
            def.Settings.Air.WallStop = true;
            def.Settings.Momentum.WallsTakeSpeed = false;
            def.Settings.Respawn.Enabled = true;
            def.Settings.Jump.CoyoteTime = def.Settings.Jump.BufferTime = 0;
            character = world.CreateCharacter(def);
        }

        // Its Position, Rotation, Animation and AnimationPhase are all that the model needs.
        public CharacterState State => character.State;

        public void Act(Vector3 cameraForward, Stick keys, bool jump) => character.SetInput(
            new CharacterInput { Move = Camera.RelativeMove(cameraForward, Vector3.UnitY, keys), Jump = jump });
    }
}
