using Cudafy;
using Cudafy.Host;
using Cudafy.Translator;

/// <summary>Passes a struct that holds a struct that holds device arrays.</summary>
internal static class NestedStructs
{
    public static bool Run()
    {
        GPGPU gpu = CudafyHost.GetDevice(CudafyModes.Target, CudafyModes.DeviceId);
        gpu.LoadModule(CudafyTranslator.Cudafy(typeof(Basket), typeof(Order), typeof(NestedStructs)));

        var basket = new Basket { Prices = gpu.CopyToDevice([2.5f, 4f]), Counts = gpu.CopyToDevice([2, 3]) };
        float[] total = gpu.Allocate<float>();
        gpu.Launch().Bill(new Order { Basket = basket, Postage = 1.5f }, total);
        gpu.CopyFromDevice(total, out float bill);
        gpu.FreeAll();

        Console.WriteLine($"Bill: {bill}");
        return bill == 18.5f;
    }

    [Cudafy]
    private static void Bill(Order order, float[] total)
    {
        total[0] = order.Postage;
        for (int i = 0; i < order.Basket.Prices.Length; i++)
            total[0] += order.Basket.Prices[i] * order.Basket.Counts[i];
    }

    [Cudafy]
    private struct Basket
    {
        public float[] Prices;
        public int[] Counts;
    }

    [Cudafy]
    private struct Order
    {
        public Basket Basket;
        public float Postage;
    }
}
