Option Strict Off

Imports Cudafy.Host

''' <summary>A launch as Visual Basic programs write it, bound by name at run time.</summary>
Public Module LateBinding
    Public Sub Launch(gpu As GPGPU, blocks As Integer, threads As Integer, values As Single())
        gpu.Launch(blocks, threads).Increment(values)
    End Sub
End Module
