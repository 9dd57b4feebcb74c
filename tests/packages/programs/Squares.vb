' Launches by name, since Mono has no runtime for Visual Basic's late binding.
Imports System
Imports Cudafy
Imports Cudafy.Host
Imports Cudafy.Translator

Module Squares
    Sub Main()
        Dim gpu As GPGPU = CudafyHost.GetDevice(CudafyModes.Target, CudafyModes.DeviceId)
        gpu.LoadModule(CudafyTranslator.Cudafy())
        Dim values As Integer() = {2, 3, 65536}
        Dim onDevice As Integer() = gpu.CopyToDevice(values)
        gpu.Launch(1, values.Length, "Square", onDevice)
        gpu.CopyFromDevice(onDevice, values)
        Console.WriteLine("Squares: " & String.Join(" ", values))
    End Sub

    <Cudafy>
    Private Sub Square(thread As GThread, values As Integer())
        values(thread.threadIdx.x) *= values(thread.threadIdx.x)
    End Sub
End Module
