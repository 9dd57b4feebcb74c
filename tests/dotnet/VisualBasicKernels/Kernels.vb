' Built twice: with VB's overflow checks, which the translator strips, and without them, for the CLR to run.
Public Module Kernels
    Public Sub Narrow(i As Integer, reals As Double(), wholes As Long(), results As Long(,))
        Dim x = reals(i), s = CSng(x), n = wholes(i), u = CULng(n), k = CInt(n), w = CUInt(n)
        Dim values As Long() = {
            CSByte(x), CByte(x), CShort(x), CUShort(x), CInt(x), CUInt(x), CLng(x), CLng(CULng(x)),
            CSByte(s), CByte(s), CShort(s), CUShort(s), CInt(s), CUInt(s), CLng(s), CLng(CULng(s)),
            CSByte(n), CByte(n), CShort(u), CUShort(u), CInt(u), CUInt(k), CInt(w), CLng(CULng(k)),
            CLng(CULng(CShort(k))), CLng(CULng(w)), k * k, -k, w - 7UI, n + n, CByte(n) * CByte(k), CLng(u * u)}
        For column = 0 To UBound(values)
            results(i, column) = values(column)
        Next
    End Sub

    Public Sub NarrowAll(t As Cudafy.GThread, reals As Double(), wholes As Long(), results As Long(,))
        Narrow(t.threadIdx.x, reals, wholes, results)
    End Sub

    Public Sub SinglesOnly(values As Single(), wholes As Integer())
        Dim x = values(0), y = values(1)
        wholes(0) = CInt(x) + CInt(Int(y)) + CInt(Fix(x / y)) + CInt(Math.Floor(x))
        values(2) = Math.Sqrt(Math.Abs(x))
        values(3) = x ^ 2
        values(4) = x / wholes(1) Mod y
        If x > 0.1 AndAlso y <> 0.3 Then values(5) = x * 0.5
    End Sub
End Module
