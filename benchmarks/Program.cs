// The benchmark suite. --help lists its options, and docs/benchmarks.md says how it measures.
using Cilica.Benchmarks;

if (args is [FirstResult.Switch, string way])
    return FirstResult.RunChild(way);
return Suite.Run(args);
