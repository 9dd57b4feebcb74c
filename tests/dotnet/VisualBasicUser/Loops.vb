Option Strict On

Imports Cilica

''' <summary>Lambdas, device arrays and streams as a Visual Basic program uses them.</summary>
Public Module Loops
    Public Function AddScaled(device As Device, x As Single(), y As Single(), factor As Single) As Single()
        Dim result(x.Length - 1) As Single
        Using onDevice = device.Upload(x)
            device.For(onDevice.Length, Sub(i) onDevice(i) *= factor)
            device.For(0, x.Length, Sub(i) result(i) = onDevice(i) + y(i))
        End Using
        Return result
    End Function

    Public Async Function TransposeAsync(device As Device, matrix As Integer(,)) As Task(Of Integer(,))
        Dim rows = matrix.GetLength(0), columns = matrix.GetLength(1)
        Using stream = device.CreateStream(), source = device.Upload(matrix),
            result = device.Allocate(Of Integer)(columns, rows)
            stream.For(rows, columns, Sub(i, j) result(j, i) = source(i, j))
            Await stream
            Return result.ToArray()
        End Using
    End Function
End Module
