namespace Cilica.Tests;

/// <summary>The Cilica API as Visual Basic and F# programs use it.</summary>
public sealed class OtherLanguageTests
{
    [Theory, EveryDevice]
    public void VisualBasicRunsLambdas(Device device) =>
        Assert.Equal([12f, 24f, 36f], VisualBasicUser.Loops.AddScaled(device, [1, 2, 3], [10, 20, 30], 2));

    [Theory, EveryDevice]
    public async Task VisualBasicAwaitsStreams(Device device) => Assert.Equal(
        new[,] { { 1, 4 }, { 2, 5 }, { 3, 6 } },
        await VisualBasicUser.Loops.TransposeAsync(device, new[,] { { 1, 2, 3 }, { 4, 5, 6 } }));

    [Theory, EveryDevice]
    public void FSharpRunsLambdas(Device device) =>
        Assert.Equal([12f, 24f, 36f], FSharpUser.Programs.addScaled(device, [1, 2, 3], [10, 20, 30], 2));

    [Theory, EveryDevice]
    public void FSharpLaunchesGrids(Device device) =>
        Assert.Equal([3, 6, 9], FSharpUser.Programs.triple(device, [1, 2, 3]));

    [Theory, EveryDevice]
    public async Task FSharpAwaitsStreams(Device device) => Assert.Equal(
        new[,] { { 1, 4 }, { 2, 5 }, { 3, 6 } },
        await FSharpUser.Programs.transposeAsync(device, new[,] { { 1, 2, 3 }, { 4, 5, 6 } }));
}
