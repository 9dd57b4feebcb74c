Option Strict Off

Imports Cudafy
Imports Cudafy.Host
Imports Cudafy.Translator

''' <summary>A CUDAfy program with overflow checks on, and the mistakes that its author might make.</summary>
Public NotInheritable Class CudafyProgram
    Public Shared Function Add(gpu As GPGPU, left As Integer, right As Integer) As Integer
        gpu.LoadModule(CudafyTranslator.Cudafy(ePlatform.All, gpu.GetArchitecture()))
        Dim onDevice As Integer() = gpu.Allocate(Of Integer)()
        Dim sum As Integer
        gpu.Launch().addtwo(left, right, onDevice)
        gpu.CopyFromDevice(onDevice, sum)
        Return sum
    End Function

    Public Shared Function AddTyped(gpu As GPGPU, values As Integer()) As Integer()
        Dim onDevice As Integer() = gpu.CopyToDevice(values)
        gpu.Launch(values.Length, 1, AddressOf AddIndex, onDevice)
        gpu.Launch(values.Length, 1, "AddIndex", onDevice)
        gpu.CopyFromDevice(onDevice, values)
        Return values
    End Function

    Public Shared Sub TranslateTheKernelsName()
        CudafyTranslator.Cudafy(ePlatform.All, eArchitecture.sm_20, "AddTwo".GetType())
    End Sub

    Public Shared Sub LaunchAMisspeltKernel(gpu As GPGPU)
        gpu.Launch(1, 1).AddToo(1, 2)
    End Sub

    <Cudafy>
    Private Shared Sub AddTwo(left As Integer, right As Integer, sum As Integer())
        sum(0) = left + right
    End Sub

    <Cudafy>
    Private Shared Sub AddIndex(thread As GThread, values As Integer())
        values(thread.blockIdx.x) += thread.blockIdx.x
    End Sub
End Class
