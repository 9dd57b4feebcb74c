using System.Reflection;
using static Cilica.Interop.cilica_parameter_origin;

namespace Cilica;

public sealed unsafe partial class Kernel
{
    /// <summary>A kernel of a module file. The program may have its assembly, another build of it, or none.</summary>
    internal Kernel(ModuleFile file, string name, MethodInfo[] namesakes, NativeHandle handle)
    {
        recordedName = name;
        this.handle = handle;

        cilica_parameter[] described = Describe(handle);
        cilica_parameter[] declared = [.. described
            .Where(parameter => parameter.origin == CILICA_ORIGIN_ARGUMENT)
            .GroupBy(parameter => parameter.argument, (_, members) => members.First())];
        MethodInfo[] fitting = Array.FindAll(namesakes, method => Fits(ParametersOf(method), declared));
        LoadedMethod = fitting.Length == 1 ? fitting[0] : null;
        Parameters = LoadedMethod is null
            ? [.. declared.Select(parameter => new KernelParameter(Utf8.Decode(parameter.name)))]
            : ParametersOf(LoadedMethod);

        for (uint index = 0; index < described.Length; index++)
        {
            cilica_parameter parameter = described[index];
            if (parameter.origin == CILICA_ORIGIN_STATIC_FIELD)
                addFields += StaticReader(file, index, parameter);
            else if (parameter.path_length != 0 && LoadedMethod != null)
                Parameters[parameter.argument].Members.Add(Member(index, parameter));
            else if (parameter.role == cilica_parameter_role.CILICA_ROLE_ROWS && parameter.path_length == 0)
                Parameters[parameter.argument].WritesRows = KernelParameter.MayBeWritten(parameter);
        }
    }

    private static bool Fits(KernelParameter[] loaded, cilica_parameter[] recorded) =>
        loaded.Length == recorded.Length
        && recorded.All(each => each.path_length != 0 || each.role != cilica_parameter_role.CILICA_ROLE_VALUE
            || Layout.CodeOf(loaded[each.argument].ElementType) == each.type);

    private FieldPath Member(uint index, cilica_parameter parameter)
    {
        try
        {
            return new FieldPath(Handle, index, parameter, Parameters[parameter.argument].ElementType);
        }
        catch (MissingFieldException error)
        {
            throw new KernelTranslationException($"A struct has changed since {this} was recorded. {error.Message}");
        }
    }

    private Action<PendingLaunch, object?> StaticReader(ModuleFile file, uint index, cilica_parameter parameter)
    {
        try
        {
            if (file.FindType(Utf8.Decode(parameter.declaring_type)) is Type type)
                return FieldPath.Compile<object?>([new FieldPath(Handle, index, parameter, type)]);
        }
        catch (MissingFieldException)
        {
            // The program has another build of the type, without this field.
        }

        cilica_argument recorded = file.RecordedArgument(Handle, index);
        return (launch, _) =>
        {
            launch.AddNative(recorded);
            // This closure keeps the file, and so the data, for as long as the kernel lives.
            GC.KeepAlive(file);
        };
    }
}
