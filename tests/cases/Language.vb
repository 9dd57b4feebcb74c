' The constructs for which VB's IL differs from C#'s. Harness.cs describes the shape of a case.
Option Strict On

Imports System
Imports Cudafy

' Hunts VB's own closures and anonymous delegates.
Public Class VbLambdas
    Private Shared Function Twice(f As Func(Of Long, Long), x As Long) As Long
        Return f(f(x))
    End Function

    Private Shared Function Flip(x As Long) As Long
        Return Not x >> 1
    End Function

    <Cudafy>
    Public Shared Sub Run(t As GThread, ints As Long(), reals As Double(), result As Long())
        Dim i As Integer = t.blockIdx.x * t.blockDim.x + t.threadIdx.x
        If i < result.Length Then result(i) = Eval(ints, reals, i)
    End Sub

    Public Shared Function Eval(ints As Long(), reals As Double(), i As Integer) As Long
        Dim h As Long = ints(i)
        Dim stir = Sub(x As Long) h = Mix(h, x)
        Dim salted = Function(x As Long) Mix(x, i)
        stir(Twice(salted, 3))
        stir(Twice(AddressOf Flip, h))
        For pass As Integer = 0 To i And 3
            ' VB keeps this variable's value from one pass to the next.
            Dim carried As Long
            Dim own As Integer = pass
            stir(Twice(Function(x)
                           carried = Mix(carried, own)
                           Return x Xor carried
                       End Function, h))
        Next
        Return h
    End Function
End Class

' Hunts With, Using, ByRef and ReDim, and VB's three-valued nullables.
Public Class VbStatements
    Private Structure Cell(Of T)
        Implements IDisposable

        Public Value As T
        Public Property Count As Integer
        Public Log As Long()

        Public Sub Dispose() Implements IDisposable.Dispose
            Log(0) = Mix(Log(0), Count)
        End Sub
    End Structure

    Private Shared Sub Swap(Of T)(ByRef left As T, ByRef right As T)
        Dim held As T = left
        left = right
        right = held
    End Sub

    Private Shared Function Fresh(Of T As {Structure})() As T
        Return New T()
    End Function

    <Cudafy>
    Public Shared Sub Run(t As GThread, ints As Long(), reals As Double(), result As Long())
        Dim i As Integer = t.blockIdx.x * t.blockDim.x + t.threadIdx.x
        If i < result.Length Then result(i) = Eval(ints, reals, i)
    End Sub

    Public Shared Function Eval(ints As Long(), reals As Double(), i As Integer) As Long
        Dim n As Integer = CInt(ints(i) And 3)
        Dim log As Long() = {ints(i + 1), 2}
        Dim cells(3) As Cell(Of Long)
        With cells(n)
            .Value = ints(i)
            .Count = 5
            Swap(.Count, n)
            Swap(.Value, log(1))
        End With
        Dim lease As New Cell(Of Byte) With {.Log = log, .Count = cells(1).Count}
        Using scope As Cell(Of Byte) = lease
            log(0) = Mix(log(0), scope.Value)
        End Using
        ReDim Preserve log(3)
        Dim grid(,) As Integer = {{1, 2}, {n, i}}
        ReDim Preserve grid(1, 2)
        Dim h As Long = Fresh(Of Long)()
        For Each item As Integer In grid
            h = Mix(h, item)
        Next
        h = Mix(Mix(h, log(i And 3)), log.Length)
        Erase log

        Dim maybe As Integer? = If(i Mod 3 = 0, CType(Nothing, Integer?), i)
        Dim large As Boolean? = maybe > 300
        If large OrElse i = 3 Then h = Mix(h, 1)
        If Not large Then h = Mix(h, 2)
        Dim boxed As Object = cells(2)
        h = Mix(h, DirectCast(boxed, Cell(Of Long)).Value)
        Return Mix(Mix(h, If(maybe + 1, -1)), If(log Is Nothing, 1, 0))
    End Function
End Class
