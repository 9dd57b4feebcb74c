' Everyday helpers of VB's runtime. Harness.cs describes the shape of a case.
Option Strict On

Imports Cudafy
Imports Microsoft.VisualBasic

' Hunts Nothing told apart from the empty string, and colours in the wrong order.
Public Class VbLibrary
    <Cudafy>
    Public Shared Sub Run(t As GThread, ints As Long(), reals As Double(), result As Long())
        Dim i As Integer = t.blockIdx.x * t.blockDim.x + t.threadIdx.x
        If i < result.Length Then result(i) = Eval(ints, reals, i)
    End Sub

    Public Shared Function Eval(ints As Long(), reals As Double(), i As Integer) As Long
        Dim words As String() = {Nothing, "", "a", "ab", "B"}
        Dim first As String = words(i Mod 5), second As String = words(i \ 5 Mod 5)
        Dim h As Long = Mix(If(first = second, 0, If(first < second, 1, 2)), Len(first))
        h = Mix(h, Asc(Chr(i And 127)) + Asc(words(2 + i Mod 3)) + AscW(words(2 + i Mod 3)))
        Return Mix(h, RGB(i, CInt(ints(i) And 511), 7))
    End Function
End Class
