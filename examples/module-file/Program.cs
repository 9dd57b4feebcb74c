// Keeps kernels in a module file beside the program. Run it twice: the second run reads what the first one saved.
using Cudafy;
using Cudafy.Host;
using Cudafy.Translator;

string path = Path.Combine(AppContext.BaseDirectory, "Pricing.cdfy");
CudafyModule? module = CudafyModule.TryDeserialize(path);
if (module is null || !module.TryVerifyChecksums())
{
    module = CudafyTranslator.Cudafy(typeof(Pricing));
    module.Serialize(path);
    Console.WriteLine($"Translated the kernels, and saved {path}");
}
else
{
    Console.WriteLine($"Read {path}");
}

// The same file serves whichever device the customer has.
using GPGPU gpu = CudafyHost.GetDevice(Cilica.Device.Default);
gpu.LoadModule(module);

int[] cents = [1000, 2500, 400];
int[] onDevice = gpu.CopyToDevice(cents);
gpu.Launch(1, cents.Length, nameof(Pricing.AddTax), onDevice);
gpu.CopyFromDevice(onDevice, cents);
Console.WriteLine($"With tax: {string.Join(", ", cents)}");
return cents is [1200, 3000, 480] ? 0 : 1;

internal static class Pricing
{
    public static int TaxPercent { get; set; } = 20;

    [Cudafy]
    public static void AddTax(GThread thread, int[] cents) =>
        cents[thread.threadIdx.x] += cents[thread.threadIdx.x] * TaxPercent / 100;
}
