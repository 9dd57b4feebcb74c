using System.Globalization;
using System.Reflection;
using System.Runtime.CompilerServices;

namespace Cilica.Emulation;

/// <summary>Turns what a launch was given into what the .NET method takes, by the rules of the other devices.</summary>
internal sealed class ArgumentBinder(MethodInfo method, LaunchMemory memory)
{
    private const BindingFlags Instance = BindingFlags.Instance | BindingFlags.Public | BindingFlags.NonPublic;

    public object?[] Bind(List<object> given)
    {
        int next = 0;
        return [.. method.GetParameters().Select(parameter => Kernel.IsGivenByCaller(parameter)
            ? Bind(given[next++], parameter)
            : Activator.CreateInstance(parameter.ParameterType, nonPublic: true))];
    }

    private static ArgumentException Mismatch(Type wanted, object given) => new(given is DeviceMemory array
        ? $"It must be {wanted}, but is a device array of {array.Shape} elements of {array.Layout.Type}."
        : $"It must be {wanted}, but is {(given is ValueType ? "a value" : "a reference")} of {given.GetType()}.");

    private static Type NumberType(Type type) =>
        type.IsEnum ? Enum.GetUnderlyingType(type) : type == typeof(char) ? typeof(ushort) : type;

    private static bool IsNumber(Type type) => Type.GetTypeCode(type) is >= TypeCode.Char and <= TypeCode.Double;

    private static object ChangeType(object value, Type type) =>
        Convert.ChangeType(value, type, CultureInfo.InvariantCulture);

    private static object ConvertNumber(object given, Type wanted)
    {
        object value = ChangeType(given, NumberType(given.GetType()));
        try
        {
            object result = ChangeType(value, NumberType(wanted));
            if ((value is float or double && result is float or double)
                || ChangeType(result, value.GetType()).Equals(value))
            {
                return wanted.IsEnum ? Enum.ToObject(wanted, result) : ChangeType(result, wanted);
            }
        }
        catch (OverflowException)
        {
            // Out of range is one more way to be inexact.
        }
        throw new ArgumentException($"The value {value} cannot be held exactly by {wanted.Name}.");
    }

    private object Bind(object given, ParameterInfo parameter)
    {
        try
        {
            return Bind(given, parameter.ParameterType);
        }
        catch (ArgumentException error)
        {
            throw new ArgumentException(
                $"Kernel '{Kernel.NameOf(method)}', argument '{parameter.Name}': {error.Message}", error);
        }
    }

    private object Bind(object given, Type wanted)
    {
        DeviceMemory? onDevice = memory.Find(given);
        if (wanted.IsArray || typeof(IDeviceArray).IsAssignableFrom(wanted) || wanted == typeof(string))
            return BindArray(given, onDevice, wanted);
        if (IsNumber(wanted) && IsNumber(given.GetType()))
            return ConvertNumber(given, wanted);
        if (!wanted.IsInstanceOfType(given))
            throw Mismatch(wanted, onDevice ?? given);
        return wanted.IsValueType && HoldsArrays(wanted) ? BindMembers(given) : given;
    }

    private object BindArray(object given, DeviceMemory? onDevice, Type wanted)
    {
        if (given.GetType() == wanted && (onDevice is null || given is IDeviceArray))
            return given;

        Array? host = onDevice is null ? (given as string)?.ToCharArray() ?? given as Array : null;
        Layout? layout = host is null ? onDevice?.Layout : Layout.Of(host.GetType().GetElementType()!);
        int? rank = host is null ? onDevice?.Shape.Rank : Shape.Of(host).Rank;
        Type element = KernelParameter.ElementOf(wanted);
        bool isSameElement = layout?.Type == element || (IsNumber(element) && layout?.Code == Layout.CodeOf(element));
        if (!isSameElement || rank != RankOf(wanted))
            throw Mismatch(wanted, onDevice ?? given);

        onDevice ??= memory.StandInFor(host!, layout!);
        if (layout!.Type != element)
            onDevice = onDevice.View(Layout.Of(element), onDevice.Shape, 0);
        if (wanted == typeof(string))
            return new string((char[])memory.AsArray(onDevice));
        return wanted.IsArray
            ? memory.AsArray(onDevice)
            : Activator.CreateInstance(wanted, Instance, null, [onDevice], null)!;
    }

    private static int RankOf(Type array)
    {
        if (array.IsArray)
            return array.GetArrayRank();
        Type? family = array.IsGenericType ? array.GetGenericTypeDefinition() : null;
        return family == typeof(DeviceArray3D<>) ? 3 : family == typeof(DeviceArray2D<>) ? 2 : 1;
    }

    // A plain array in a struct may stand for device memory. The caller's own box must not change.
    private object BindMembers(object given)
    {
        object copy = RuntimeHelpers.GetObjectValue(given)!;
        foreach (FieldInfo field in given.GetType().GetFields(Instance).Where(field => HoldsArrays(field.FieldType)))
        {
            if (field.GetValue(given) is object value)
                field.SetValue(copy, Bind(value, value.GetType()));
        }
        return copy;
    }

    private static bool HoldsArrays(Type type) => type.IsValueType
        ? !type.IsPrimitive && type.GetFields(Instance).Any(field => HoldsArrays(field.FieldType))
        : type.IsArray || typeof(IDeviceArray).IsAssignableFrom(type);
}
