using System.Dynamic;
using Cilica;

namespace Cudafy.Host;

// These are hot paths, so they convert errors in place: Errors.Guard would allocate a closure.
public abstract partial class GPGPU
{
    /// <summary>Queues a loaded kernel. A fault is thrown at the latest by the next call that waits.</summary>
    /// <param name="gridSize">The number of blocks.</param>
    /// <param name="blockSize">The threads of each block.</param>
    /// <param name="methodName">The kernel's name, without its type.</param>
    /// <param name="arguments">One for each parameter but the <see cref="GThread"/>.</param>
    public void Launch(dim3 gridSize, dim3 blockSize, string methodName, params object[] arguments) =>
        LaunchAsync(gridSize, blockSize, DefaultStream, methodName, arguments);

    /// <summary>Queues a loaded kernel on a stream.</summary>
    public void LaunchAsync(dim3 gridSize, dim3 blockSize, int streamId, string methodName, params object[] arguments)
    {
        Errors.NotNull(arguments, "argument");
        Kernel kernel = loaded.Find(Errors.NotNull(methodName, "kernel's name"), ignoreCase: false, arguments);
        Begin(streamId, kernel).AddAll(arguments).Run(gridSize, blockSize);
    }

    /// <summary>Gives an object on which each loaded kernel can be called, to run it on one thread.</summary>
    public dynamic Launch() => Launch(1, 1);

    /// <summary>Gives an object on which each loaded kernel can be called, to run it on a grid.</summary>
    /// <param name="gridSize">The number of blocks.</param>
    /// <param name="blockSize">The threads of each block.</param>
    /// <param name="streamId">The stream, if above 0.</param>
    public dynamic Launch(dim3 gridSize, dim3 blockSize, int streamId = DefaultStream) =>
        new DynamicLauncher(this, gridSize, blockSize, streamId);

    private Call Begin(int streamId, Delegate action) =>
        Begin(streamId, loaded.Find(Errors.NotNull(action, "kernel").Method));

    private Call Begin(int streamId, Kernel kernel)
    {
        try
        {
            return new Call(this, PendingLaunch.Begin(StreamOf(streamId), kernel));
        }
        catch (Exception error) when (Errors.NeedsConversion(error))
        {
            throw Errors.Convert(error);
        }
    }

    private readonly struct Call(GPGPU gpu, PendingLaunch launch)
    {
        public Call Add<T>(T argument)
        {
            try
            {
                launch.Add(argument);
                return this;
            }
            catch (Exception error) when (Errors.NeedsConversion(error))
            {
                throw Errors.Convert(error);
            }
        }

        public Call AddAll(object?[] arguments)
        {
            foreach (object? argument in arguments)
                Add(argument);
            return this;
        }

        public void Run(dim3 gridSize, dim3 blockSize)
        {
            try
            {
                launch.Run(
                    Errors.NotNull(gridSize, "grid size").ToLaunchSize(),
                    Errors.NotNull(blockSize, "block size").ToLaunchSize(),
                    gpu.constants);
            }
            catch (Exception error) when (Errors.NeedsConversion(error))
            {
                throw Errors.Convert(error);
            }
        }
    }

    private sealed class DynamicLauncher(GPGPU gpu, dim3 gridSize, dim3 blockSize, int streamId) : DynamicObject
    {
        public override bool TryInvokeMember(InvokeMemberBinder binder, object?[]? args, out object? result)
        {
            if (binder.CallInfo.ArgumentNames.Count > 0)
                throw new CudafyHostException($"The arguments of {binder.Name} must be given in order, without names.");
            args ??= [];
            gpu.Begin(streamId, gpu.loaded.Find(binder.Name, binder.IgnoreCase, args))
                .AddAll(args)
                .Run(gridSize, blockSize);
            result = null;
            return true;
        }
    }
}
