/// The Cilica API as an F# program uses it.
module FSharpUser.Programs

open Cilica

let addScaled (device: Device) (x: float32[]) (y: float32[]) (factor: float32) =
    let result = Array.zeroCreate<float32> x.Length
    use onDevice = device.Upload x
    device.For(onDevice.Length, fun i -> onDevice[i] <- onDevice[i] * factor)
    device.For(0, x.Length, fun i -> result[i] <- onDevice[i] + y[i])
    result

let private scale (values: DeviceArray<int>) (factor: int) =
    values[Grid.Index.X] <- values[Grid.Index.X] * factor

let triple (device: Device) (values: int[]) =
    use onDevice = device.Upload values
    device.Launch(Dim3 1, BlockShape(Dim3 values.Length), scale, onDevice, 3)
    onDevice.ToArray()

let transposeAsync (device: Device) (matrix: int[,]) =
    task {
        let rows, columns = matrix.GetLength 0, matrix.GetLength 1
        use stream = device.CreateStream()
        use source = device.Upload matrix
        use result = device.Allocate<int>(columns, rows)
        stream.For(rows, columns, fun (i: int) (j: int) -> result[j, i] <- source[i, j])
        do! stream.SynchronizeAsync()
        return result.ToArray()
    }
