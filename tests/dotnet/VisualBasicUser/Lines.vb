Imports System.Runtime.CompilerServices

''' <summary>A kernel that knows its own line number.</summary>
Public Module Lines
    Public Sub Store(values As Integer())
        values(0) = Line()
    End Sub

    Private Function Line(<CallerLineNumber> Optional number As Integer = 0) As Integer
        Return number
    End Function
End Module
