' A CUDAfy program in Visual Basic, with overflow checks left on. It asks for CUDA: set CILICA_DEVICE=cpu or opencl to
' run it without an NVIDIA GPU.
Option Strict Off

Imports Cudafy
Imports Cudafy.Host
Imports Cudafy.Translator

Friend NotInheritable Class Program
    Public Shared Function Main() As Integer
        Try
            Return If(Run(), 0, 1)
        Catch problem As CudafyException
            Console.Error.WriteLine(problem.Message)
            Return 1
        End Try
    End Function

    Private Shared Function Run() As Boolean
        Dim gpu As GPGPU = CudafyHost.GetDevice(CudafyModes.Target, CudafyModes.DeviceId)
        gpu.LoadModule(CudafyTranslator.Cudafy(ePlatform.All, gpu.GetArchitecture()))

        Dim hours As Integer() = {1, 8, 24}
        Dim minutes(hours.Length - 1) As Integer
        Dim deviceMinutes As Integer() = gpu.Allocate(minutes)

        ' A late-bound launch finds a private kernel, in any letter case.
        gpu.Launch(hours.Length, 1).tominutes(gpu.CopyToDevice(hours), deviceMinutes)
        gpu.CopyFromDevice(deviceMinutes, minutes)
        gpu.FreeAll()

        Console.WriteLine("Minutes: " & String.Join(" ", minutes))
        Return minutes.SequenceEqual(hours.Select(Function(value) value * 60))
    End Function

    <Cudafy>
    Private Shared Sub ToMinutes(thread As GThread, hours As Integer(), minutes As Integer())
        Dim i As Integer = thread.blockIdx.x
        minutes(i) = hours(i) * 60
    End Sub
End Class
