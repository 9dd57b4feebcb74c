using System.Dynamic;
using Cilica;

namespace Cudafy.Host;

public abstract partial class GPGPU
{
    // Replaced, never changed, so that a launch reads it without the lock.
    private volatile CudafyModule[] modules = [];

    /// <summary>The loaded modules, oldest first.</summary>
    public IEnumerable<CudafyModule> Modules => Array.AsReadOnly(modules);

    /// <summary>Compiles a module's kernels for this device, and makes them known by name.</summary>
    /// <param name="module">The module.</param>
    /// <param name="unload">Whether to unload every other module. Allocations are kept either way.</param>
    public void LoadModule(CudafyModule module, bool unload = true)
    {
        foreach (Kernel kernel in Errors.NotNull(module, "module").Kernels.Values)
            Errors.Guard(() => kernel.Prepare(Device));

        lock (gate)
        {
            if (!unload && GetFunctionNames().FirstOrDefault(module.Kernels.ContainsKey) is string name)
                throw new CudafyHostException($"A kernel named {name} is already loaded. Unload its module first.");
            SetModules(unload ? [module] : [.. modules, module]);
        }
    }

    /// <summary>Unloads every module. Allocations are kept.</summary>
    public void UnloadModules()
    {
        lock (gate)
            SetModules([]);
    }

    /// <summary>The names of the loaded kernels.</summary>
    public IEnumerable<string> GetFunctionNames() => modules.SelectMany(module => module.Kernels.Keys);

    /// <summary>Queues a loaded kernel. A fault is thrown at the latest by the next call that waits.</summary>
    /// <param name="gridSize">The number of blocks.</param>
    /// <param name="blockSize">The threads of each block.</param>
    /// <param name="methodName">The kernel's name, without its type.</param>
    /// <param name="arguments">One for each parameter but the <see cref="GThread"/>.</param>
    public void Launch(dim3 gridSize, dim3 blockSize, string methodName, params object[] arguments) =>
        Launch(gridSize, blockSize, FindKernel(methodName, ignoreCase: false), arguments);

    /// <summary>Gives an object on which each loaded kernel can be called, to run it on one thread.</summary>
    public dynamic Launch() => Launch(1, 1);

    /// <summary>Gives an object on which each loaded kernel can be called, to run it on a grid.</summary>
    /// <param name="gridSize">The number of blocks.</param>
    /// <param name="blockSize">The threads of each block.</param>
    public dynamic Launch(dim3 gridSize, dim3 blockSize) => new Launcher(this, gridSize, blockSize);

    private void Launch(dim3 gridSize, dim3 blockSize, Kernel kernel, object?[]? arguments)
    {
        try
        {
            PendingLaunch launch = PendingLaunch.Begin(Device, kernel);
            foreach (object? argument in Errors.NotNull(arguments, "argument"))
                launch.Add(argument is Array array ? FindMemory(array) ?? argument : argument);
            launch.Run(
                Errors.NotNull(gridSize, "grid size").ToLaunchSize(),
                Errors.NotNull(blockSize, "block size").ToLaunchSize(),
                constants);
        }
        catch (Exception error) when (Errors.NeedsConversion(error))
        {
            throw Errors.Convert(error);
        }
    }

    private Kernel FindKernel(string name, bool ignoreCase)
    {
        foreach (CudafyModule module in modules)
        {
            if (module.Kernels.TryGetValue(Errors.NotNull(name, "kernel's name"), out Kernel? kernel))
                return kernel;
        }

        string[] names = [.. GetFunctionNames()];
        foreach (string other in names)
        {
            if (ignoreCase && other.Equals(name, StringComparison.OrdinalIgnoreCase))
                return FindKernel(other, ignoreCase: false);
        }
        throw new CudafyHostException(names.Length == 0
            ? $"The kernel {name} cannot be launched on {Device}, because no module is loaded. Call LoadModule first."
            : $"No kernel named {name} is loaded. The loaded kernels are: {string.Join(", ", names)}.");
    }

    private void SetModules(CudafyModule[] loaded)
    {
        modules = loaded;
        FreeUnloadedConstants();
    }

    private sealed class Launcher(GPGPU gpu, dim3 gridSize, dim3 blockSize) : DynamicObject
    {
        public override bool TryInvokeMember(InvokeMemberBinder binder, object?[]? args, out object? result)
        {
            if (binder.CallInfo.ArgumentNames.Count > 0)
                throw new CudafyHostException($"The arguments of {binder.Name} must be given in order, without names.");
            gpu.Launch(gridSize, blockSize, gpu.FindKernel(binder.Name, binder.IgnoreCase), args);
            result = null;
            return true;
        }
    }
}
