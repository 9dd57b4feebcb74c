namespace Cilica.Benchmarks;

/// <summary>Shades the nearest of some spheres along one ray a pixel.</summary>
internal static class RayCast
{
    public static void Kernel(int width, int height, int count, Sphere[] spheres, float[] shades)
    {
        int x = Grid.Index.X, y = Grid.Index.Y;
        if (x < width && y < height)
            Element(x, y, width, height, count, spheres, shades);
    }

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public static void Element(int x, int y, int width, int height, int count, Sphere[] spheres, float[] shades)
    {
        float u = (float)x / width - 0.5f, v = (float)y / height - 0.5f;
        float dz = 1f / MathF.Sqrt(u * u + v * v + 1f), dx = u * dz, dy = v * dz;
        float nearest = 1e30f, shade = 0;
        for (int k = 0; k < count; k++)
        {
            Sphere s = spheres[k];
            float along = s.X * dx + s.Y * dy + s.Z * dz;
            float inside = along * along + s.Radius * s.Radius - (s.X * s.X + s.Y * s.Y + s.Z * s.Z);
            if (inside <= 0f)
                continue;
            float depth = MathF.Sqrt(inside);
            if (along - depth < nearest)
            {
                nearest = along - depth;
                shade = depth / s.Radius;
            }
        }
        shades[y * width + x] = shade;
    }
}
