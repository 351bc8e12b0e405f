#nullable enable
using System.Numerics;

namespace Foothold
{
    public partial struct Position
    {
        public Position(double x, double y, double z) => (X, Y, Z) = (x, y, z);

        public static implicit operator Position(Vector3 place) => new(place.X, place.Y, place.Z);

        public static explicit operator Vector3(Position place) => new((float)place.X, (float)place.Y, (float)place.Z);

        public static Position operator +(Position place, Vector3 by) => new(place.X + by.X, place.Y + by.Y, place.Z + by.Z);

        public static Vector3 operator -(Position to, Position from) =>
            (Vector3)new Position(to.X - from.X, to.Y - from.Y, to.Z - from.Z);

        public static Position Blend(Position from, Position to, float share) => Native.fh_pos_blend(from, to, share);

        public override readonly string ToString() => $"({X}, {Y}, {Z})";
    }
}
