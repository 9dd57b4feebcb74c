using System.Linq.Expressions;
using System.Reflection;
using System.Runtime.CompilerServices;
using static System.Linq.Expressions.Expression;

namespace Cilica;

/// <summary>
/// An argument that the kernel reaches through fields: from a static field, a struct that holds arrays, or the object
/// that a lambda belongs to. It is read afresh at each launch.
/// </summary>
internal sealed unsafe class FieldPath
{
    private const BindingFlags Declared = BindingFlags.Static | BindingFlags.Instance | BindingFlags.Public
        | BindingFlags.NonPublic | BindingFlags.DeclaredOnly;

    // Null stands for a delegate's target.
    private readonly FieldInfo?[] fields;
    private readonly bool mayBeWritten;
    private readonly cilica_parameter_role role;
    private readonly int rank;

    public FieldPath(
        NativeHandle kernel, uint index, cilica_parameter parameter, Type origin, ObjectTypes? objects = null)
    {
        Name = Utf8.Decode(parameter.name);
        role = parameter.role;
        rank = (int)parameter.rank;
        mayBeWritten = KernelParameter.MayBeWritten(parameter);
        fields = new FieldInfo?[parameter.path_length];
        Type owner = origin;
        for (uint step = 0; step < fields.Length; step++)
        {
            byte* name;
            uint token;
            cilica_kernel_get_parameter_field(kernel.Value, index, step, &name, &token).Check();
            owner = objects?.At(fields.Take((int)step)) ?? owner;
            fields[step] = token == 0 ? null : Find(owner, Utf8.Decode(name), (int)token);
            owner = fields[step]?.FieldType ?? typeof(object);
        }
        if (fields[0] is { IsStatic: true })
            RuntimeHelpers.RunClassConstructor(origin.TypeHandle);
    }

    public string Name { get; }

    /// <summary>The last field of the path.</summary>
    public FieldInfo Field => fields[fields.Length - 1]!;

    /// <summary>Compiles the reading of several paths from one origin. Reflection would box at every launch.</summary>
    public static Action<PendingLaunch, TOrigin> Compile<TOrigin>(IEnumerable<FieldPath> paths)
    {
        ParameterExpression launch = Parameter(typeof(PendingLaunch)), origin = Parameter(typeof(TOrigin));
        Expression body = Expression.Block([.. paths.Select(path => path.AddTo(launch, origin)), Empty()]);
        return Lambda<Action<PendingLaunch, TOrigin>>(body, launch, origin).Compile();
    }

    /// <summary>A process's first expression takes far longer to compile than any other.</summary>
    public static void WarmUp()
    {
        ParameterExpression launch = Parameter(typeof(PendingLaunch)), origin = Parameter(typeof(object));
        Expression value = FieldOrDefault(origin, typeof(FieldPath).GetField(nameof(rank), Declared)!);
        Expression body = Call(launch, nameof(PendingLaunch.AddValue), [value.Type], value);
        Lambda<Action<PendingLaunch, object?>>(body, launch, origin).Compile();
    }

    // A base class may have a private field of the same name, which only the token tells apart.
    public static FieldInfo Find(Type type, string name, int token)
    {
        for (Type? owner = type; owner != null; owner = owner.BaseType)
        {
            if (owner.GetField(name, Declared) is FieldInfo field
                && (owner.IsValueType || field.IsStatic || field.MetadataToken == token))
            {
                return field;
            }
        }
        throw new MissingFieldException(type.FullName, name);
    }

    private Expression AddTo(Expression launch, Expression origin)
    {
        // The table comes with the rows, so that the field is read once.
        if (role == cilica_parameter_role.CILICA_ROLE_ROW_TABLE)
            return Empty();
        if (role == cilica_parameter_role.CILICA_ROLE_ROWS)
            return Call(
                launch, nameof(PendingLaunch.AddJagged), null, Follow(origin, fields.Length), Constant(mayBeWritten));
        if (role == cilica_parameter_role.CILICA_ROLE_VARIABLE && rank != 0)
        {
            Expression owner = Field.IsStatic
                ? Constant(null)
                : Convert(Follow(origin, fields.Length - 1), typeof(object));
            return Call(launch, nameof(PendingLaunch.AddVariable), null, Constant(Field, typeof(FieldInfo)), owner);
        }

        Expression value = Follow(origin, fields.Length);
        if (role == cilica_parameter_role.CILICA_ROLE_PRESENCE)
            value = ReferenceNotEqual(value, Constant(null));
        if (rank == 0)
            return Call(launch, nameof(PendingLaunch.AddValue), [value.Type], value);
        Expression layout = Constant(Layout.Of(KernelParameter.ElementOf(value.Type)), typeof(Layout));
        return Call(launch, nameof(PendingLaunch.AddField), null, Constant(this), value, layout, Constant(rank));
    }

    // Below a null object every field has its default. The kernel faults if it reads one.
    private Expression Follow(Expression origin, int steps)
    {
        if (steps == 0)
            return Convert(origin, fields[0]?.DeclaringType ?? typeof(Delegate));
        if (fields[steps - 1] is not FieldInfo field)
            return Property(Follow(origin, steps - 1), nameof(Delegate.Target));
        if (field.IsStatic)
            return Expression.Field(null, field);
        Expression owner = Follow(origin, steps - 1);
        return owner.Type.IsValueType ? Expression.Field(owner, field) : FieldOrDefault(owner, field);
    }

    private static BlockExpression FieldOrDefault(Expression owner, FieldInfo field)
    {
        ParameterExpression held = Variable(field.DeclaringType!);
        return Expression.Block(
            [held],
            Assign(held, Convert(owner, held.Type)),
            Condition(ReferenceEqual(held, Constant(null)), Default(field.FieldType), Expression.Field(held, field)));
    }
}
