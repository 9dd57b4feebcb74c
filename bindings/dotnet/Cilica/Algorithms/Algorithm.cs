using static Cilica.Interop.cilica_combination;
using static Cilica.Interop.cilica_type;

namespace Cilica;

/// <summary>The calls of the native library's algorithms. A null stream is the device's own.</summary>
internal static unsafe class Algorithm
{
    public static TResult Reduce<TResult>(DeviceMemory source, Fold fold, TResult? seed = null) where TResult : struct
    {
        TResult result = default;
        RunFold(source, fold, seed, null, &result, null);
        return result;
    }

    /// <summary>As in LINQ, a sum of integers must fit their type. Here the sums along the way need not.</summary>
    public static T Sum<T>(DeviceMemory source, Delegate? map) where T : struct
    {
        Layout layout = Layout<T>.Instance;
        if (layout.Code is < CILICA_TYPE_INT8 or > CILICA_TYPE_UINT64)
        {
            return layout.Code > CILICA_TYPE_UINT64
                ? Reduce<T>(source, new(CILICA_COMBINE_SUM, map))
                : throw new ArgumentException($"{typeof(T).Name} has no sum. Use Count, or map it to a number.");
        }
        Wide sum = layout.Size < sizeof(long) && source.Shape.Count <= int.MaxValue
            ? new(Reduce<long>(source, new(CILICA_COMBINE_SUM, map)))
            : Reduce<Wide>(source, new(CILICA_COMBINE_WIDE_SUM, map));
        int spare = 64 - (8 * layout.Size);
        bool fits = (layout.Code - CILICA_TYPE_INT8) % 2 == 0
            ? sum.High == sum.Low >> 63 && sum.Low << spare >> spare == sum.Low
            : sum.High == 0 && sum.Low << spare >>> spare == sum.Low;
        return fits ? *(T*)&sum : throw new OverflowException(
            $"The sum does not fit {typeof(T).Name}. Map the elements to a wider type, as in Sum(x => (long)x).");
    }

    public static DeviceMemory Scan<T>(DeviceMemory source, Fold fold, T? seed, Launcher? stream) where T : struct =>
        DeviceMemory.Make(
            source.Device, Layout<T>.Instance, source.Shape,
            result => RunFold(source, fold, seed, stream, null, result));

    public static void Sort(
        DeviceMemory keys, DeviceMemory? values, Delegate? key, bool descending, Launcher? stream) =>
        PendingLaunch.WithOperator(key, function =>
        {
            using var call = new NativeCall(keys.Device, stream);
            call.Run(handle =>
            {
                cilica_argument first = call.Array(keys), second = values is null ? default : call.Array(values);
                var descriptor = new cilica_sort_descriptor
                {
                    struct_size = (uint)sizeof(cilica_sort_descriptor),
                    flags = descending ? (uint)cilica_algorithm_flag.CILICA_ORDER_DESCENDING : 0,
                    keys = &first,
                    values = values is null ? null : &second,
                    key = function,
                };
                return cilica_sort(handle, &descriptor);
            });
        });

    public static DeviceMemory Where(DeviceMemory source, Delegate test)
    {
        ulong buffer = 0, count = 0;
        PendingLaunch.WithOperator(test, function =>
        {
            using var call = new NativeCall(source.Device, null);
            call.Run(handle =>
            {
                cilica_argument array = call.Array(source);
                var descriptor = new cilica_select_descriptor
                {
                    struct_size = (uint)sizeof(cilica_select_descriptor),
                    keys = &array,
                    test = function,
                    values = &array,
                };
                ulong made, found;
                cilica_status status = cilica_select(handle, &descriptor, &made, &found);
                buffer = made;
                count = found;
                return status;
            });
        });
        return DeviceMemory.Adopt(buffer, source.Device, source.Layout, new Shape((long)count));
    }

    public static DeviceMemory Histogram(DeviceMemory source, int bins, Delegate? map, DeviceMemory? edges) =>
        DeviceMemory.Make(source.Device, Layout<long>.Instance, new Shape(bins), counts =>
            PendingLaunch.WithOperator(map, function =>
            {
                using var call = new NativeCall(source.Device, null);
                call.Run(handle =>
                {
                    cilica_argument values = call.Array(source), result = call.Array(counts);
                    cilica_argument limits = edges is null ? default : call.Array(edges);
                    var descriptor = new cilica_histogram_descriptor
                    {
                        struct_size = (uint)sizeof(cilica_histogram_descriptor),
                        source = &values,
                        map = function,
                        edges = edges is null ? null : &limits,
                        counts = &result,
                    };
                    return cilica_histogram(handle, &descriptor);
                });
            }));

    public static void Fill<T>(DeviceMemory target, cilica_random_descriptor how, T first, T second, Launcher? stream)
    {
        using var call = new NativeCall(target.Device, stream);
        call.Run(handle =>
        {
            T low = first, high = second;
            cilica_argument one = NativeCall.Value(&low), other = NativeCall.Value(&high), result = call.Array(target);
            cilica_random_descriptor descriptor = how with { first = &one, second = &other, result = &result };
            descriptor.struct_size = (uint)sizeof(cilica_random_descriptor);
            return cilica_fill_random(handle, &descriptor);
        });
    }

    private static void RunFold<T>(
        DeviceMemory source, Fold fold, T? seed, Launcher? stream, T* value, DeviceMemory? array) where T : struct =>
        PendingLaunch.WithOperator(fold.Map, map => PendingLaunch.WithOperator(fold.Combine, combine =>
        {
            using var call = new NativeCall(source.Device, stream);
            call.Run(handle =>
            {
                T start = seed.GetValueOrDefault();
                cilica_argument values = call.Array(source), first = NativeCall.Value(&start);
                cilica_argument result = array is null ? NativeCall.Value(value) : call.Array(array);
                var descriptor = new cilica_fold_descriptor
                {
                    struct_size = (uint)sizeof(cilica_fold_descriptor),
                    combination = fold.Combination,
                    flags = fold.IsExclusive ? (uint)cilica_algorithm_flag.CILICA_SCAN_EXCLUSIVE : 0,
                    source = &values,
                    map = map,
                    combine = combine,
                    seed = seed is null ? null : &first,
                    result = &result,
                };
                return array is null ? cilica_reduce(handle, &descriptor) : cilica_scan(handle, &descriptor);
            });
        }));

    public sealed class Fold(cilica_combination combination, Delegate? map = null)
    {
        public cilica_combination Combination => combination;

        public Delegate? Map => map;

        public Delegate? Combine { get; private set; }

        public bool IsExclusive { get; set; }

        public static Fold By(Delegate combine, Delegate? map = null) =>
            new(CILICA_COMBINE_OPERATOR, map) { Combine = Require.NotNull(combine, nameof(combine)) };
    }

    private readonly struct Wide(long value)
    {
        public readonly long Low = value, High = value >> 63;
    }
}
