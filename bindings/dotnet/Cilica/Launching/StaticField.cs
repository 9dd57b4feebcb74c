using System.Linq.Expressions;
using System.Reflection;
using System.Runtime.CompilerServices;

namespace Cilica;

/// <summary>A static field that a kernel reads. Its value at each launch is passed as an extra argument.</summary>
internal abstract class StaticField(FieldInfo info)
{
    public const BindingFlags Declared =
        BindingFlags.Static | BindingFlags.Public | BindingFlags.NonPublic | BindingFlags.DeclaredOnly;

    public FieldInfo Info { get; } = info;

    public static unsafe StaticField Create(KernelAssembly assembly, cilica_parameter parameter)
    {
        Type owner = assembly.GetType(Utf8.Decode(parameter.declaring_type));
        string name = Utf8.Decode(parameter.name);
        FieldInfo info = owner.GetField(name, Declared) ?? throw new MissingFieldException(owner.FullName, name);
        RuntimeHelpers.RunClassConstructor(owner.TypeHandle);
        return parameter.rank > 0
            ? new ArrayField(info, (int)parameter.rank)
            : (StaticField)Activator.CreateInstance(typeof(ValueField<>).MakeGenericType(info.FieldType), info)!;
    }

    public abstract void AddTo(PendingLaunch launch);

    private sealed class ArrayField(FieldInfo info, int rank) : StaticField(info)
    {
        private readonly Layout layout = Layout.Of(KernelParameter.ElementOf(info.FieldType));

        public override void AddTo(PendingLaunch launch)
        {
            if (Info.GetValue(null) is object array)
                launch.AddObject(array);
            else
                launch.AddNullArray(layout, rank);
        }
    }

    // FieldInfo.GetValue would box the value at every launch.
    private sealed class ValueField<T>(FieldInfo info) : StaticField(info)
    {
        private readonly Func<T> read = Expression.Lambda<Func<T>>(Expression.Field(null, info)).Compile();

        public override void AddTo(PendingLaunch launch) => launch.AddValue(read());
    }
}
