' Compiled with Visual Basic's overflow checks on, as they are by default.
Public Class Basic
    Public Shared Function Sum(a As Integer, b As Integer) As Integer
        Return a + b
    End Function

    <Cudafy.Cudafy>
    Public Shared Sub Wrap(values As Integer())
        values(0) = values(0) + values(1)
    End Sub
End Class
