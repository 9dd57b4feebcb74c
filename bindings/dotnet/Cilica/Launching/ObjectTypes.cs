using System.Reflection;
using System.Runtime.ExceptionServices;
using System.Runtime.InteropServices;

namespace Cilica;

/// <summary>
/// The exact types of the objects, and the methods of the delegates, for which a loop body was translated. The library
/// asks only about those that a virtual call or an invocation may meet.
/// </summary>
internal sealed unsafe class ObjectTypes : IDisposable
{
    private readonly List<Observation> observed = [];
    private readonly Inspector inspector;

    // These serve one translation.
    private object? target;
    private Utf8List? texts;
    private ExceptionDispatchInfo? failure;

    public ObjectTypes(object? target)
    {
        this.target = target;
        inspector = Inspect;
    }

    [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
    private delegate void Inspector(void* context, byte** names, uint* tokens, uint length, cilica_object* facts);

    public IntPtr Callback => Marshal.GetFunctionPointerForDelegate((Delegate)inspector);

    /// <summary>All that the answers so far have named.</summary>
    public IEnumerable<Type> Types => observed
        .SelectMany(each => each.Facts.Method?.GetGenericArguments().Concat([each.Facts.Type]) ?? [each.Facts.Type])
        .OfType<Type>();

    /// <summary>Whether the kernel is right for this target too.</summary>
    public bool Fit(object? other)
    {
        // An object comes before those that it leads to, so each path is followed through the types that it expects.
        foreach ((Step[] path, Facts facts) in observed)
        {
            if (!facts.Matches(Observe(other, path)))
                return false;
        }
        return true;
    }

    /// <summary>The exact type at the end of a path, if the library asked for it. A null step is a delegate's target.</summary>
    public Type? At(IEnumerable<FieldInfo?> path) => observed
        .Where(each => each.Path.Select(step => step.Field?.FieldHandle).SequenceEqual(path.Select(f => f?.FieldHandle)))
        .Select(each => each.Facts.Type)
        .FirstOrDefault();

    /// <summary>Throws what could not be thrown through the library.</summary>
    public void ThrowFailure() => failure?.Throw();

    /// <summary>Ends the translation, so that the kernel does not keep its first target alive.</summary>
    public void Dispose()
    {
        target = null;
        texts?.Dispose();
    }

    private static object? Follow(object? value, Step[] path, int steps)
    {
        for (int i = 0; i < steps && value != null; i++)
            value = path[i].From(value);
        return value;
    }

    private static Facts Observe(object? origin, Step[] path)
    {
        object? value = Follow(origin, path, path.Length);
        if (value is Delegate function)
        {
            // With no method, the library refuses it.
            bool isPlain = Kernel.HasOneMethod(function) && function.Method.DeclaringType != null;
            return isPlain ? new(function.Method.DeclaringType, function.Method, 0) : new(typeof(object), null, 0);
        }
        for (int steps = 0; steps < path.Length && value != null; steps++)
        {
            if (ReferenceEquals(value, Follow(origin, path, steps)))
                return new(value.GetType(), null, steps + 1);
        }
        return new(value?.GetType(), null, 0);
    }

    private void Inspect(void* context, byte** names, uint* tokens, uint length, cilica_object* answer)
    {
        try
        {
            var path = new Step[length];
            for (int i = 0; i < length; i++)
                path[i] = new Step(Utf8.Decode(names[i]), (int)tokens[i]);
            Facts facts = Observe(target, path);
            observed.Add(new Observation(path, facts));
            if (facts.Type is null)
                return;

            Type[] arguments = facts.Method?.GetGenericArguments() ?? [];
            texts?.Dispose();
            texts = new Utf8List([
                facts.Type.AssemblyQualifiedName!,
                facts.Method?.Name ?? "",
                .. arguments.Select(type => type.AssemblyQualifiedName!)]);
            answer->type = texts.Items[0];
            answer->method = texts.Items[1];
            answer->method_token = (uint)(facts.Method?.MetadataToken ?? 0);
            answer->method_arguments = texts.Items + 2;
            answer->method_argument_count = (uint)arguments.Length;
            answer->same_as = (uint)facts.SameAs;
        }
        catch (Exception error)
        {
            failure ??= ExceptionDispatchInfo.Capture(error);
        }
    }

    private readonly struct Observation(Step[] path, Facts facts)
    {
        public Step[] Path => path;

        public Facts Facts => facts;

        public void Deconstruct(out Step[] path, out Facts facts)
        {
            path = Path;
            facts = Facts;
        }
    }

    private readonly struct Facts(Type? type, MethodInfo? method, int sameAs)
    {
        public Type? Type => type;

        public MethodInfo? Method => method;

        public int SameAs => sameAs;

        public bool Matches(Facts other) => type == other.Type && method == other.Method && sameAs == other.SameAs;
    }

    // The field is found when an object first has it: at the translation, the path may have ended early at a null.
    private sealed class Step(string name, int token)
    {
        public FieldInfo? Field { get; private set; }

        public object? From(object owner) => token == 0
            ? ((Delegate)owner).Target
            : (Field ??= FieldPath.Find(owner.GetType(), name, token)).GetValue(owner);
    }
}
