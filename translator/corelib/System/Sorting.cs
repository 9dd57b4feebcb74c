using System;
using System.Numerics;
using Cilica.Intrinsics;

namespace Cilica.Corelib;

internal interface ISortable
{
    int Compare(int left, int right);

    void Swap(int left, int right);
}

/// <summary>
/// An introspective sort that makes the same choices as .NET's, so that elements which compare as equal end in the same
/// order. It keeps a stack of its own, since OpenCL has no recursion.
/// </summary>
internal static unsafe class Sorting
{
    const int FewElements = 16;

    public static void ByDefault<TKey, TItem>(Span<TKey> keys, Span<TItem> items)
    {
        var elements = new Keyed<TKey, TItem>(keys.Data, items.Data, items.Length != 0);
        int start = 0;
        if (TypeInfo.IsReal<TKey>() || TypeInfo.IsSame<TKey, Half>())
        {
            for (int i = 0; i < keys.Length; i++)
            {
                if (IsNaN(keys[i]))
                    elements.Swap(start++, i);
            }
        }
        Sort(elements, start, keys.Length - 1);
    }

    public static void By<T>(Span<T> keys, Comparison<T> comparison) =>
        Sort(new Compared<T>(keys.Data, comparison), 0, keys.Length - 1);

    static bool IsNaN<T>(T value)
    {
        if (TypeInfo.IsReal<T>())
            return !Op.Equal(value, value);
        return Half.IsNaN(Runtime.Reinterpret<T, Half>(value));
    }

    static void Sort<T>(T elements, int low, int high) where T : ISortable
    {
        if (high - low < FewElements)
        {
            SortFew(elements, low, high);
            return;
        }
        // One part waits at each depth.
        Span<(int Low, int High, int Depth)> waiting = stackalloc (int, int, int)[62];
        int count = 0, depth = 2 * (BitOperations.Log2((uint)(high - low + 1)) + 1);
        while (true)
        {
            if (high - low >= FewElements && depth != 0)
            {
                int pivot = Partition(elements, low, high);
                waiting[count++] = (low, pivot - 1, --depth);
                low = pivot + 1;
                continue;
            }
            if (high - low < FewElements)
                SortFew(elements, low, high);
            else
                SortAsHeap(elements, low, high - low + 1);
            if (count == 0)
                return;
            (low, high, depth) = waiting[--count];
        }
    }

    static void SortFew<T>(T elements, int low, int high) where T : ISortable
    {
        if (high - low is 1 or 2)
        {
            SortThree(elements, low, low + 1, high);
            return;
        }
        for (int next = low + 1; next <= high; next++)
        {
            for (int i = next; i > low && elements.Compare(i, i - 1) < 0; i--)
                elements.Swap(i, i - 1);
        }
    }

    /// <summary>Or two, if the last two are one.</summary>
    static void SortThree<T>(T elements, int first, int second, int third) where T : ISortable
    {
        for (int step = 0; step < (second == third ? 1 : 3); step++)
        {
            int left = step == 2 ? second : first, right = step == 0 ? second : third;
            if (elements.Compare(left, right) > 0)
                elements.Swap(left, right);
        }
    }

    static int Partition<T>(T elements, int low, int high) where T : ISortable
    {
        int middle = low + ((high - low) >> 1), pivot = high - 1;
        SortThree(elements, low, middle, high);
        elements.Swap(middle, pivot);
        int left = low, right = pivot;
        while (true)
        {
            while (left < pivot && elements.Compare(++left, pivot) < 0)
                continue;
            while (right > low && elements.Compare(pivot, --right) < 0)
                continue;
            if (left >= right)
                break;
            elements.Swap(left, right);
        }
        elements.Swap(left, pivot);
        return left;
    }

    /// <summary>The heap's nodes count from 1. The first half of the steps builds it, and the rest take it apart.</summary>
    static void SortAsHeap<T>(T elements, int low, int count) where T : ISortable
    {
        int before = low - 1;
        for (int root = count / 2 + 1; count > 1;)
        {
            if (root > 1)
                root--;
            else
                elements.Swap(low, before + count--);
            for (int node = root, child; node <= count / 2; node = child)
            {
                child = 2 * node;
                if (child < count && elements.Compare(before + child, before + child + 1) < 0)
                    child++;
                if (elements.Compare(before + node, before + child) >= 0)
                    break;
                elements.Swap(before + node, before + child);
            }
        }
    }

    static void Swap<T>(T* elements, int left, int right) =>
        (elements[left], elements[right]) = (elements[right], elements[left]);

    readonly struct Keyed<TKey, TItem>(TKey* keys, TItem* items, bool hasItems) : ISortable
    {
        public int Compare(int left, int right) => Members.Compare(keys[left], keys[right]);

        public void Swap(int left, int right)
        {
            Sorting.Swap(keys, left, right);
            if (hasItems)
                Sorting.Swap(items, left, right);
        }
    }

    readonly struct Compared<T>(T* keys, Comparison<T> comparison) : ISortable
    {
        public int Compare(int left, int right) => comparison(keys[left], keys[right]);

        public void Swap(int left, int right) => Sorting.Swap(keys, left, right);
    }
}
