Imports Cilica
Imports Singles = Cilica.DeviceArray(Of Single)

''' <summary>Some workloads as For loops, with Visual Basic's default overflow checks on.</summary>
Public Module Loops
    Public Sub Saxpy(device As Device, n As Integer, a As Single, x As Singles, y As Singles)
        device.For(n, Sub(i As Integer) y(i) = a * x(i) + y(i))
    End Sub

    Public Sub Brighten(device As Device, n As Integer, amount As Integer,
                        source As DeviceArray(Of Byte), result As DeviceArray(Of Byte))
        device.For(n, Sub(i As Integer) result(i) = CByte(Math.Min(source(i) + amount, 255)))
    End Sub

    Public Sub Mandelbrot(device As Device, width As Integer, height As Integer, maxSteps As Integer,
                          steps As DeviceArray(Of Integer))
        device.For(height, width, Sub(y As Integer, x As Integer)
                                      steps(y * width + x) = Escape(-2.0F + 3.0F * x / width,
                                                                    -1.5F + 3.0F * y / height, maxSteps)
                                  End Sub)
    End Sub

    Public Sub Matmul(device As Device, n As Integer, a As Singles, b As Singles, c As Singles)
        device.For(n, n, Sub(row As Integer, column As Integer)
                             Dim sum As Single = 0
                             For k = 0 To n - 1
                                 sum += a(row * n + k) * b(k * n + column)
                             Next
                             c(row * n + column) = sum
                         End Sub)
    End Sub

    Private Function Escape(cr As Single, ci As Single, maxSteps As Integer) As Integer
        Dim zr As Single = 0, zi As Single = 0, steps = 0
        Do While steps < maxSteps AndAlso zr * zr + zi * zi <= 4.0F
            Dim nextReal = zr * zr - zi * zi + cr
            zi = 2.0F * zr * zi + ci
            zr = nextReal
            steps += 1
        Loop
        Return steps
    End Function
End Module
