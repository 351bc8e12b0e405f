#nullable enable
using System.Numerics;

namespace Foothold
{
    /// <summary>These give the same bits on every platform, which Math and Quaternion do not.</summary>
    public static class Exact
    {
        public static Quaternion Identity => Native.fh_quat_identity();

        public static double Sin(double angle) => Native.fh_sin(angle);

        public static double Cos(double angle) => Native.fh_cos(angle);

        public static double Atan2(double y, double x) => Native.fh_atan2(y, x);

        public static double Exp(double x) => Native.fh_exp(x);

        public static double Radians(double degrees) => Native.fh_radians(degrees);

        public static double Degrees(double radians) => Native.fh_degrees(radians);

        public static Quaternion FromAxisAngle(Vector3 axis, double angle) => Native.fh_quat_from_axis_angle(axis, angle);

        public static Quaternion FromEuler(double x, double y, double z) => Native.fh_quat_from_euler(x, y, z);

        public static Quaternion Between(Vector3 from, Vector3 to) => Native.fh_quat_between(from, to);

        public static Quaternion Multiply(Quaternion second, Quaternion first) => Native.fh_quat_multiply(second, first);

        public static Quaternion Inverse(Quaternion rotation) => Native.fh_quat_inverse(rotation);

        public static Quaternion Blend(Quaternion from, Quaternion to, float share) => Native.fh_quat_blend(from, to, share);

        public static Vector3 Rotate(Quaternion rotation, Vector3 vector) => Native.fh_quat_rotate(rotation, vector);
    }
}
