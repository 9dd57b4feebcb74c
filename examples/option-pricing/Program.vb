' Prices options by Monte Carlo, and plots where the share's price ends.
Imports System.Xml.Linq
Imports Cilica
Imports <xmlns="http://www.w3.org/2000/svg">

Module Program
    Const Paths As Integer = 200_000, Steps As Integer = 52, Seed As Long = 2027
    Const Spot As Single = 100, Strike As Single = 105, Rate As Single = 0.03F, Volatility As Single = 0.25F
    Const HighestShown As Integer = 220

    ' Of a call that runs for a year, by the formula of Black and Scholes.
    Const ExactPrice As Double = 9.1218

    Structure Outcome
        Public Last, Average As Single
    End Structure

    Function Main() As Integer
        Dim gpu = Device.Default
        Using outcomes = gpu.Allocate(Of Outcome)(Paths)
            gpu.For(Paths, Sub(path As Integer) outcomes(path) = Walk(path))

            Dim discount = Math.Exp(-Rate) / Paths
            Dim european = discount * outcomes.Sum(Function(o) Math.Max(o.Last - Strike, 0.0F))
            Dim asian = discount * outcomes.Sum(Function(o) Math.Max(o.Average - Strike, 0.0F))
            outcomes.Sort(Function(o) o.Last)
            Dim badYear = outcomes.Slice(Paths \ 100, 1).ToArray()(0).Last
            Using counts = outcomes.Histogram(HighestShown, Function(o) CInt(o.Last))
                Plot(counts.ToArray()).Save("option-pricing.svg")
            End Using

            Console.WriteLine($"{Paths:N0} paths on {gpu}")
            Console.WriteLine($"European call {european:F3} (exactly {ExactPrice:F3}), Asian call {asian:F3}")
            Console.WriteLine($"One year in a hundred ends below {badYear:F1}. Wrote option-pricing.svg.")
            ' The standard error is about 0.04.
            Return If(Math.Abs(european - ExactPrice) < 0.15, 0, 1)
        End Using
    End Function

    ' Each path has a stream of random numbers of its own, which is the same on every device.
    Function Walk(path As Integer) As Outcome
        Dim random As New Philox(Seed, CLng(path))
        Dim drift = (Rate - Volatility * Volatility / 2) / Steps, spread = Volatility / MathF.Sqrt(Steps)
        Dim price = Spot, total = 0.0F
        For week = 1 To Steps
            price *= random.NextLogNormalSingle(drift, spread)
            total += price
        Next
        Return New Outcome With {.Last = price, .Average = total / Steps}
    End Function

    Function Plot(counts As Long()) As XElement
        Return <svg viewBox="0 0 660 260" font-family="sans-serif" font-size="13">
                   <rect width="660" height="260" fill="white"/>
                   <text x="330" y="20" text-anchor="middle">The price after a year. Blue is what pays.</text>
                   <%= From price In Enumerable.Range(0, counts.Length)
                       Let height = 200 * counts(price) \ counts.Max()
                       Select <rect x=<%= 3 * price %> y=<%= 235 - height %> width="3" height=<%= height %>
                                  fill=<%= If(price > Strike, "#2a6fb0", "#b5b5b5") %>/> %>
                   <%= From price In {50, 100, 150, 200}
                       Select <text x=<%= 3 * price %> y="252" text-anchor="middle"><%= price %></text> %>
               </svg>
    End Function
End Module
