using System.Reflection;

namespace Cilica.Emulation;

/// <summary>Makes static fields show a device's arrays during a launch: the .NET method reads them.</summary>
internal static class StaticArrays
{
    private const BindingFlags Static = BindingFlags.Static | BindingFlags.Public | BindingFlags.NonPublic;

    // The fields belong to the whole process, and each device has its own constants.
    private static readonly object Turn = new();

    public static void Around(
        MethodInfo kernel, IDictionary<FieldInfo, DeviceMemory>? constants, LaunchMemory memory, Action launch)
    {
        if (constants is null)
        {
            launch();
            return;
        }

        lock (Turn)
        {
            var undo = new Stack<Action>();
            try
            {
                foreach (FieldInfo field in constants.Keys.Union(kernel.DeclaringType?.GetFields(Static) ?? []))
                {
                    if (!field.FieldType.IsArray)
                        continue;
                    var own = (Array?)field.GetValue(null);
                    if (constants.TryGetValue(field, out DeviceMemory? shown) || IsLiveKey(own, out shown))
                        undo.Push(Show(field, own, shown!, memory));
                }
                launch();
            }
            finally
            {
                memory.StoreMirrors();
                while (undo.Count != 0)
                    undo.Pop()();
            }
        }
    }

    // Programs keep keys in static fields for the host's use too, so one that cannot be shown is no error.
    private static bool IsLiveKey(Array? array, out DeviceMemory? memory)
    {
        memory = ArrayKeys.Find(array);
        return memory is { IsFreed: false, Device.Kind: DeviceKind.Emulator };
    }

    private static Action Show(FieldInfo field, Array? own, DeviceMemory shown, LaunchMemory memory)
    {
        if (own != null && Shape.Of(own).Equals(shown.Shape))
        {
            var saved = (Array)own.Clone();
            memory.Show(shown, own);
            return () => Array.Copy(saved, own, own.LongLength);
        }
        if (field.IsInitOnly)
            return () => { };
        field.SetValue(null, memory.AsArray(shown));
        return () => field.SetValue(null, own);
    }
}
