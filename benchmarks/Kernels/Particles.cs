namespace Cilica.Benchmarks;

/// <summary>Moves an array of structs, which bounce off a floor.</summary>
internal static class Particles
{
    public static void Kernel(int n, float step, Particle[] particles)
    {
        int i = Grid.Index.X;
        if (i < n)
            Element(i, n, step, particles);
    }

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public static void Element(int i, int n, float step, Particle[] particles)
    {
        Particle p = particles[i];
        p.VelocityY -= 9.81f * step;
        p.X += p.VelocityX * step;
        p.Y += p.VelocityY * step;
        p.Z += p.VelocityZ * step;
        if (p.Y < 0f)
            (p.Y, p.VelocityY) = (-p.Y, -p.VelocityY);
        particles[i] = p;
    }
}
