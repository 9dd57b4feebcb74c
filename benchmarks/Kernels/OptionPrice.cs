namespace Cilica.Benchmarks;

/// <summary>The Black-Scholes price of a call: a logarithm, a square root and three exponentials.</summary>
internal static class OptionPrice
{
    private const float Rate = 0.02f, Volatility = 0.3f;

    public static void Kernel(int n, float[] spot, float[] strike, float[] years, float[] price)
    {
        int i = Grid.Index.X;
        if (i < n)
            Element(i, n, spot, strike, years, price);
    }

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public static void Element(int i, int n, float[] spot, float[] strike, float[] years, float[] price) =>
        price[i] = Call(spot[i], strike[i], years[i]);

    public static float Call(float spot, float strike, float years)
    {
        float spread = Volatility * MathF.Sqrt(years);
        float d1 = (MathF.Log(spot / strike) + (Rate + 0.5f * Volatility * Volatility) * years) / spread;
        return spot * Normal(d1) - strike * MathF.Exp(-Rate * years) * Normal(d1 - spread);
    }

    // The normal distribution function, by formula 26.2.17 of Abramowitz and Stegun.
    private static float Normal(float d)
    {
        float k = 1f / (1f + 0.2316419f * MathF.Abs(d));
        float series = k * (0.31938153f + k * (-0.35656378f + k * (1.7814779f + k * (-1.821256f + k * 1.3302745f))));
        float tail = 0.3989423f * MathF.Exp(-0.5f * d * d) * series;
        return d > 0f ? 1f - tail : tail;
    }
}
