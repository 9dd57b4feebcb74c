' VB's own operators, loops and functions, with no VB runtime on the device.
Option Strict On

Imports System
Imports Cudafy
Imports Microsoft.VisualBasic

' Hunts Int and Fix confused, a conversion that does not round to even, and a Mod with the wrong sign.
Public Class VbRounding
    <Cudafy>
    Public Shared Sub Run(t As GThread, ints As Long(), reals As Double(), result As Long())
        Dim i As Integer = t.blockIdx.x * t.blockDim.x + t.threadIdx.x
        If i < result.Length Then result(i) = Eval(ints, reals, i)
    End Sub

    Public Shared Function Eval(ints As Long(), reals As Double(), i As Integer) As Long
        Dim x As Double = reals(i)
        Dim s As Single = CSng(x)
        Dim h As Long = Mix(Mix(Mix(Bits(Int(x)), Bits(Fix(x))), Bits(Int(s))), Bits(Fix(s)))
        h = Mix(Mix(Mix(h, Bits(x Mod reals(i + 1))), Bits(s Mod 3.0F)), Bits(CSng(s ^ 2)))
        h = Mix(Mix(h, Int(ints(i))), AscW(ChrW(Small(ints(i), 30000))))
        If Math.Abs(x) < 30000 Then h = Mix(Mix(Mix(Mix(h, CInt(s)), CShort(x)), CLng(Fix(x))), CInt(Int(s)))
        Return Mix(h, CInt(IIf(s > 0.1, 3, 4.5)))
    End Function
End Class

' Hunts steps of either sign and type, ranges in Select Case, and For Each in the wrong order.
Public Class VbLoopsAndCases
    <Cudafy>
    Public Shared Sub Run(t As GThread, ints As Long(), reals As Double(), result As Long())
        Dim i As Integer = t.blockIdx.x * t.blockDim.x + t.threadIdx.x
        If i < result.Length Then result(i) = Eval(ints, reals, i)
    End Sub

    Public Shared Function Eval(ints As Long(), reals As Double(), i As Integer) As Long
        Dim stride As Integer = Small(ints(i), 4) Or 1
        Dim h As Long = 0
        For k As Integer = -stride To 5 * stride Step stride
            Select Case k
                Case 1, 3 : h = Mix(h, 10)
                Case -9 To -2 : h = Mix(h, 20)
                Case Is > 8 : h = Mix(h, 30)
                Case Else : h = Mix(h, k)
            End Select
        Next
        For x As Single = 0 To stride Step stride * 0.3F
            h = Mix(h, Bits(x))
        Next

        Dim grid(1, 2) As Short
        Dim cube(1, 0, 1) As Double
        Dim points(0, 1) As Point
        grid(i And 1, i Mod 3) = CShort(stride)
        cube(i And 1, 0, 1) = reals(i)
        points(0, i And 1).Y = ints(i)
        For Each cell As Integer In grid
            h = Mix(h, cell)
        Next
        For Each cell In cube
            h = Mix(h, Bits(cell))
        Next
        For Each cell In points
            h = Mix(h, cell.Y)
        Next
        Return Mix(Mix(h, UBound(grid, 2)), LBound(ints))
    End Function

    Private Structure Point
        Public X As Byte
        Public Y As Long
    End Structure
End Class
