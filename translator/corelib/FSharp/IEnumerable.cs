namespace System.Collections.Generic;

/// <summary>Only so that a signature can name it: no kernel has one.</summary>
public interface IEnumerable<T>;
