using Cilica;

namespace Cudafy.Host;

public abstract partial class GPGPU
{
    // Replaced, never changed, so that a launch reads it without the lock.
    private volatile LoadedModules loaded = new([]);

    /// <summary>The loaded modules, oldest first.</summary>
    public IEnumerable<CudafyModule> Modules => Array.AsReadOnly(loaded.Modules);

    /// <summary>The newest of the loaded modules.</summary>
    public CudafyModule? CurrentModule => loaded.Modules.LastOrDefault();

    /// <summary>Compiles a module's kernels for this device, and makes them known by name.</summary>
    /// <param name="module">The module.</param>
    /// <param name="unload">Whether to unload every other module. Allocations are kept either way.</param>
    public void LoadModule(CudafyModule module, bool unload = true)
    {
        Errors.NotNull(module, "module").CheckSourceIsUnedited();
        foreach (Kernel kernel in module.Kernels.Values)
            Errors.Guard(() => kernel.Prepare(Device));

        lock (gate)
        {
            if (!unload && GetFunctionNames().FirstOrDefault(module.Kernels.ContainsKey) is string name)
                throw new CudafyHostException($"A kernel named {name} is already loaded. Unload its module first.");
            SetModules(unload ? [module] : [.. loaded.Modules, module]);
        }
    }

    /// <summary>Reads a module file, whose name may leave out ".cdfy", and loads it in place of every other.</summary>
    public void LoadModule(string name) => LoadModule(CudafyModule.Deserialize(name));

    /// <summary>Whether a module of that name is loaded.</summary>
    public bool IsModuleLoaded(string moduleName) => loaded.Modules.Any(module => module.Name == moduleName);

    /// <summary>Unloads <see cref="CurrentModule"/>, if there is one. Allocations are kept.</summary>
    public void UnloadModule() => UnloadModule(CurrentModule);

    /// <summary>Unloads a module, if it is loaded. Allocations are kept.</summary>
    public void UnloadModule(CudafyModule? module)
    {
        lock (gate)
            SetModules(Array.FindAll(loaded.Modules, other => other != module));
    }

    /// <summary>Unloads every module. Allocations are kept.</summary>
    public void UnloadModules()
    {
        lock (gate)
            SetModules([]);
    }

    /// <summary>The names of the loaded kernels.</summary>
    public IEnumerable<string> GetFunctionNames() => loaded.KernelNames;

    /// <summary>The names of the members of the loaded modules.</summary>
    public IEnumerable<string> GetMemberNames() => loaded.Modules.SelectMany(module => module.GetMemberNames());

    private void SetModules(CudafyModule[] modules)
    {
        loaded = new LoadedModules(modules);
        FreeUnloadedConstants();
    }
}
