Option Strict Off

Imports Cilica
Imports Cudafy
Imports Cudafy.Host
Imports Cudafy.Translator

''' <summary>Both APIs as a Visual Basic program uses them.</summary>
Public NotInheritable Class Programs
    ''' <summary>Read by a kernel in another assembly.</summary>
    Public Shared Property Offset As Integer = 40

    Public Shared Function Triple(device As Device, values As Integer()) As Integer()
        Using onDevice As DeviceArray(Of Integer) = device.Upload(values)
            device.Launch(1, values.Length, AddressOf Scale, onDevice, 3)
            Return onDevice.ToArray()
        End Using
    End Function

    Public Shared Sub NegateLateBound(gpu As GPGPU, values As Integer())
        gpu.LoadModule(CudafyTranslator.Cudafy())
        Dim onDevice As Integer() = gpu.CopyToDevice(values)
        gpu.Launch(1, values.Length).NEGATE(onDevice)
        gpu.CopyFromDevice(onDevice, values)
    End Sub

    Private Shared Sub Scale(values As DeviceArray(Of Integer), factor As Integer)
        values(Grid.Index.X) *= factor
    End Sub

    <Cudafy>
    Private Shared Sub Negate(thread As GThread, values As Integer())
        values(thread.threadIdx.x) = -values(thread.threadIdx.x)
    End Sub
End Class
