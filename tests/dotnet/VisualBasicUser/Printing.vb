''' <summary>A kernel that prints in each of Visual Basic's ways.</summary>
Public Module Printing
    Public Sub Print(n As Integer)
        For i = 1 To n
            Console.WriteLine($"{i,3} {i / 7:F2} {i > 1}")
            Console.WriteLine("a" & i & " " & CSng(i / 3) & " " & CStr(i = 2) & "!"c & CLng(-i))
            Console.WriteLine("{0} {1} {2} {3:0.00}", i, "x", "y"c, 1.5 * i)
        Next
    End Sub
End Module
