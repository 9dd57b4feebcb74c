static class Async
{
    static async Task<int> Later() => await Task.FromResult(1);

    static void Kernel(int[] a)
    {
        a[0] = Later().Result; // CIL005 no async methods
    }
}
