using System.Reflection;

namespace Cilica;

/// <summary>The fields that one launch may write. Each goes to the kernel as an array of one element.</summary>
internal sealed class WrittenVariables
{
    // Launches that update fields take turns, or two on different threads would each write back a stale total.
    private static readonly object Turn = new();

    private readonly List<Variable> variables = [];

    public bool IsEmpty => variables.Count == 0;

    /// <summary>Two paths to one field of one object get one cell.</summary>
    public Array CellFor(FieldInfo field, object? owner)
    {
        int known = variables.FindIndex(variable => variable.Field == field && ReferenceEquals(variable.Owner, owner));
        if (known >= 0)
            return variables[known].Cell;
        var cell = Array.CreateInstance(field.FieldType, 1);
        variables.Add(new Variable(field, owner, cell));
        return cell;
    }

    /// <summary>Fills the cells, runs the launch, and writes them back, even after a fault.</summary>
    public cilica_status Around(Func<cilica_status> launch)
    {
        var present = variables.FindAll(variable => variable.Field.IsStatic || variable.Owner != null);
        variables.Clear();
        lock (Turn)
        {
            foreach (Variable variable in present)
                variable.Cell.SetValue(variable.Field.GetValue(variable.Owner), 0);
            cilica_status status = launch();
            // A kernel cannot write a readonly field, though it may have let its address escape.
            foreach (Variable variable in present.Where(each => !each.Field.IsInitOnly))
                variable.Field.SetValue(variable.Owner, variable.Cell.GetValue(0));
            return status;
        }
    }

    private sealed class Variable(FieldInfo info, object? owner, Array cell)
    {
        public FieldInfo Field => info;

        public object? Owner => owner;

        public Array Cell => cell;
    }
}
